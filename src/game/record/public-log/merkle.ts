// The Merkle tree of RFC 6962.
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';

export type Hash = Uint8Array;

/** Gives the hash of `count` leaves from `start`. `count` is a power of two, and divides `start`. */
export type Subtrees = (start: number, count: number) => Promise<Hash>;

export interface Place {
  readonly index: number;
  readonly size: number;
}

export function leafHash(leaf: string): Hash {
  return sha256(concatBytes(Uint8Array.of(0), utf8ToBytes(leaf)));
}

function nodeHash(left: Hash, right: Hash): Hash {
  return sha256(concatBytes(Uint8Array.of(1), left, right));
}

/** How many of two or more leaves are in the left subtree. */
function leftOf(count: number): number {
  let left = 1;
  while (2 * left < count) left *= 2;
  return left;
}

export function rootOf(hashes: readonly Hash[], start = 0, end = hashes.length): Hash {
  if (end - start < 2) return hashes.slice(start, end)[0] ?? sha256(new Uint8Array());
  const middle = start + leftOf(end - start);
  return nodeHash(rootOf(hashes, start, middle), rootOf(hashes, middle, end));
}

/**
 * The hash of the leaves from `start` to `end`. It asks for no subtree that has leaves on both sides of `cut`,
 * so it is built on the very hashes that the tree of size `cut` is, and shows that it extends that tree.
 */
export async function treeHash(subtrees: Subtrees, start: number, end: number, cut = 0): Promise<Hash> {
  const count = end - start;
  if (count === 0) return rootOf([]);
  const middle = start + leftOf(count);
  const isWhole = 2 * leftOf(count) === count && (cut <= start || cut >= end);
  if (count === 1 || isWhole) return subtrees(start, count);
  return nodeHash(await treeHash(subtrees, start, middle, cut), await treeHash(subtrees, middle, end, cut));
}

/** The subtrees beside the way from a leaf to the root. */
function siblingsOf({ index, size }: Place): { start: number; end: number }[] {
  const siblings = [];
  for (let [start, end] = [0, size]; end - start > 1; ) {
    const middle = start + leftOf(end - start);
    siblings.unshift(index < middle ? { start: middle, end } : { start, end: middle });
    [start, end] = index < middle ? [start, middle] : [middle, end];
  }
  return siblings;
}

export function inclusionProof(subtrees: Subtrees, place: Place): Promise<Hash[]> {
  return Promise.all(siblingsOf(place).map(({ start, end }) => treeHash(subtrees, start, end)));
}

/** Undefined if the proof is not one for that place. */
export function rootByProof(leaf: Hash, place: Place, proof: readonly Hash[]): Hash | undefined {
  const siblings = siblingsOf(place);
  if (place.index >= place.size || proof.length !== siblings.length) return undefined;
  return proof.reduce(
    (hash, sibling, level) =>
      (siblings[level]?.start ?? 0) > place.index ? nodeHash(hash, sibling) : nodeHash(sibling, hash),
    leaf,
  );
}
