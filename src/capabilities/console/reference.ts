import { RefusedError } from '../../protocol/index.js';
import type { Services } from '../../server/services.js';
import { plain } from '../../texts/text-lines.js';
import type { InputFile } from '../../verify/index.js';

const NUMBER = /^\d{1,9}$/;

/** A match's number, from that or from its id. */
export async function numberOf({ store }: Services, reference: string): Promise<number> {
  if (NUMBER.test(reference)) return Number(reference);
  const row = await store.find(reference);
  if (!row)
    throw new RefusedError({
      code: 'not-found',
      message: `This server has no match with the id ${reference}.`,
    });
  return row.number;
}

/** The id in a receipt or a record, or the number in a log's header. */
const NAMES_A_MATCH = /"match": ?"([\w-]{1,64})"|"id": ?"([\w-]{1,64})"|\[Match "(\d{1,9})"\]/;
const BYTES_SEARCHED = 64 * 1024;

/** Which match a player's files say they are of. It is only a pointer: the verifier checks that they are. */
export function referenceIn(files: readonly InputFile[]): string | undefined {
  for (const { bytes } of files) {
    // A formatter that sorts keys puts a receipt's "match" last.
    const ends = [bytes.subarray(0, BYTES_SEARCHED), bytes.subarray(-BYTES_SEARCHED)];
    const found = NAMES_A_MATCH.exec(plain(Buffer.concat(ends).toString()));
    if (found) return found.slice(1).find(Boolean);
  }
  return undefined;
}
