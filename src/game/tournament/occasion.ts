/** The `called` event that a match answers. */
export interface CallMark {
  readonly seq: number;
  readonly hash: string;
}

/**
 * What a match's first event says, and its players then sign. The call's hash binds all that went before it. The
 * seed binds the draw again, in a form that a device can check without the whole record. Version 1 had neither.
 */
export function makeOccasion(tournament: string, { seq, hash }: CallMark, seed: string | undefined): string {
  const call = `tournament:${tournament}:${seq}`;
  return seed === undefined ? call : `${call}:${hash}:${seed}`;
}

export function parseOccasion(
  occasion: string | undefined,
): { tournament: string; call: number } | undefined {
  const [, tournament, call] = /^tournament:([\w-]+):(\d+)/.exec(occasion ?? '') ?? [];
  return tournament === undefined ? undefined : { tournament, call: Number(call) };
}
