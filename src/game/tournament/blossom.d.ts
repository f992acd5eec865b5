declare module 'edmonds-blossom-fixed' {
  /** Gives each vertex its partner, or -1. */
  export default function blossom(
    edges: [from: number, to: number, weight: number][],
    maxCardinality: boolean,
  ): number[];
}
