// How the tree and its leaves are served: https://c2sp.org/tlog-tiles
import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { type Hash, rootOf, type Subtrees } from './merkle.js';

export const TILE_WIDTH = 256;
export const HASH_BYTES = 32;

/** A hash of level 0 is a leaf's, and one of any higher level stands for a full tile of the level below. */
export interface Tile {
  readonly level: number | 'entries';
  readonly index: number;
  readonly width: number;
}

/** That tile, as wide as it is in a tree of this size. */
export function tileAt(level: Tile['level'], index: number, size: number): Tile {
  const count = Math.floor(size / TILE_WIDTH ** (level === 'entries' ? 0 : level));
  return { level, index, width: Math.min(TILE_WIDTH, count - index * TILE_WIDTH) };
}

export function tilePath({ level, index, width }: Tile): string {
  const digits = String(index).padStart(3 * Math.ceil(String(index).length / 3), '0');
  return `tile/${level}/${digits.replace(/\d{3}(?=\d)/g, 'x$&/')}${width < TILE_WIDTH ? `.p/${width}` : ''}`;
}

/** Each tile has one path, and no other spelling is taken. */
export function parseTilePath(path: string): Tile | undefined {
  const [, level, index, width] =
    /^tile\/(entries|\d)\/([x\d/]{3,13})(?:\.p\/([1-9]\d{0,2}))?$/.exec(path) ?? [];
  if (!index) return undefined;
  const tile: Tile = {
    level: level === 'entries' ? level : Number(level),
    index: Number(index.replace(/\D/g, '')),
    width: Number(width ?? TILE_WIDTH),
  };
  return tilePath(tile) === path ? tile : undefined;
}

export function hashesIn(bytes: Uint8Array): Hash[] {
  const length = Math.floor(bytes.length / HASH_BYTES);
  return Array.from({ length }, (_, at) => bytes.subarray(at * HASH_BYTES, (at + 1) * HASH_BYTES));
}

/** Reads each tile of a tree of this size at most once. */
export function subtreesIn(size: number, read: (tile: Tile) => Promise<Uint8Array>): Subtrees {
  const tiles = new Map<string, Promise<Hash[]>>();
  return async (start, count) => {
    let [level, first, length] = [0, start, count];
    while (length >= TILE_WIDTH)
      [level, first, length] = [level + 1, first / TILE_WIDTH, length / TILE_WIDTH];
    const tile = tileAt(level, Math.floor(first / TILE_WIDTH), size);
    const hashes = tiles.get(tilePath(tile)) ?? read(tile).then(hashesIn);
    tiles.set(tilePath(tile), hashes);
    return rootOf((await hashes).slice(first % TILE_WIDTH, (first % TILE_WIDTH) + length));
  };
}

/** Each leaf comes after its length, in two bytes. */
export function makeBundle(leaves: readonly string[]): Uint8Array {
  const entries = leaves.map((leaf) => utf8ToBytes(leaf));
  return concatBytes(...entries.flatMap((entry) => [Uint8Array.of(entry.length >> 8, entry.length), entry]));
}

export function parseBundle(bytes: Uint8Array): string[] {
  const leaves: string[] = [];
  for (let at = 0; at < bytes.length && leaves.length <= TILE_WIDTH; ) {
    const end = at + 2 + (((bytes[at] ?? 0) << 8) | (bytes[at + 1] ?? 0));
    leaves.push(new TextDecoder().decode(bytes.subarray(at + 2, end)));
    at = end;
  }
  return leaves;
}
