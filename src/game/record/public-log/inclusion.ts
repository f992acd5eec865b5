import { equalBytes } from '@noble/curves/utils.js';
import { hexToBytes } from '@noble/hashes/utils.js';
import * as z from 'zod';
import { DOMAIN } from '../../dice/index.js';
import { type ChainedEvent, countSchema, hex32Schema } from '../../protocol/index.js';
import { type Checkpoint, openCheckpoint } from './checkpoint.js';
import { leafHash, rootByProof } from './merkle.js';

/** A match's number, and its last event. None of it opens the match. */
export interface Leaf {
  readonly match: number;
  readonly seq: number;
  readonly hash: string;
}

const LEAF = new RegExp(`^${DOMAIN}:result:([1-9]\\d*):(\\d+):([0-9a-f]{64})$`);

export function makeLeaf({ match, seq, hash }: Leaf): string {
  return `${DOMAIN}:result:${match}:${seq}:${hash}`;
}

export function parseLeaf(text: string): Leaf | undefined {
  const [, match, seq, hash] = LEAF.exec(text) ?? [];
  return hash === undefined ? undefined : { match: Number(match), seq: Number(seq), hash };
}

export const signedCheckpointSchema = z.object({
  key: z.string().max(1000).describe("The log's verifier key"),
  // A verifier must take 16 signatures, and a post-quantum one has about 5 KB.
  checkpoint: z.string().max(128_000).describe('A signed note'),
});
export type SignedCheckpoint = z.infer<typeof signedCheckpointSchema>;

export const inclusionSchema = signedCheckpointSchema.extend({
  index: countSchema.describe("The match's place in the log, from 0"),
  proof: z.array(hex32Schema).max(64).describe('The hashes beside the way from the leaf to the root'),
});
export type Inclusion = z.infer<typeof inclusionSchema>;

/** The checkpoint, if it holds the match of exactly these events. */
export async function checkInclusion(
  { key, checkpoint, index, proof }: Inclusion,
  events: readonly ChainedEvent[],
): Promise<Checkpoint | undefined> {
  const [first, last] = [events[0], events.at(-1)];
  const opened = await openCheckpoint(checkpoint, key);
  if (!opened || first?.type !== 'match-created' || !last) return undefined;
  const leaf = leafHash(makeLeaf({ match: first.terms.number, seq: last.seq, hash: last.hash }));
  const root = rootByProof(
    leaf,
    { index, size: opened.size },
    proof.map((hash) => hexToBytes(hash)),
  );
  return root && equalBytes(root, opened.root) ? opened : undefined;
}
