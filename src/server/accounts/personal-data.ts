import { Readable } from 'node:stream';
import type { Transaction } from '../db/transaction.js';
import { jsonPieces } from '../http/json-pieces.js';
import type { Services } from '../services.js';
import type { AccountsContext } from './members.js';

const FORMAT = { format: 'fairgammon-member', version: 2 } as const;
const ROWS_AT_ONCE = 100;

export async function exportAccount(transaction: Transaction, number: number): Promise<object> {
  const account = await transaction.member.findUnique({
    where: { number },
    omit: { nameKey: true, passwordHash: true },
    include: {
      sessions: { select: { createdAt: true, expiresAt: true, ipAddress: true, userAgent: true } },
      passkeys: { select: { name: true, createdAt: true, publicKey: true } },
      secrets: { select: { kind: true, label: true, createdAt: true } },
      invitedBy: { select: { note: true, until: true } },
      blocks: { select: { blocked: true } },
    },
  });
  return { account };
}

/** For a list of a member's download that grows with their matches. `page` gives the rows after a key, in its order. */
export async function readInSteps<Row>(
  { fairQueue }: Services,
  member: number,
  page: (after: number, take: number) => Promise<Row[]>,
  keyOf: (row: Row) => number,
): Promise<Row[]> {
  const rows: Row[] = [];
  for (let after = -1; ; ) {
    const found = await fairQueue.run(`export ${member}`, () => page(after, ROWS_AT_ONCE));
    const last = found.at(-1);
    if (last === undefined) return rows;
    rows.push(...found);
    after = keyOf(last);
  }
}

/** What the site keeps about one member outside its public records, in whichever module, as JSON. */
export async function personalData(
  { fairQueue, members }: AccountsContext,
  member: number,
): Promise<Readable> {
  const data = { ...FORMAT };
  for (const { exportMember } of members.modules) Object.assign(data, await exportMember?.(member));
  async function* paced(): AsyncGenerator<string> {
    for (const piece of jsonPieces(data)) yield fairQueue.run(`export ${member}`, () => piece, piece.length);
  }
  return Readable.from(paced(), { objectMode: false });
}
