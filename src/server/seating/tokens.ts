// The tokens that a pairing has made for guests. They are kept sealed, so that asking again gives the same ones.
import { refused } from '../../game/protocol/index.js';
import type { BySeat, Seat } from '../../game/rules/index.js';
import type { AccountsContext, Identity } from '../accounts/index.js';
import { forEachRow } from '../db/for-each-row.js';
import type { Pairing } from '../db/generated/client.js';
import type { Transaction } from '../db/transaction.js';
import type { Reseal } from '../keys/reseal.js';
import type { Sealer } from '../keys/sealer.js';

type Tokens = Partial<BySeat<string>>;

const labelOf = (pairing: string): string => `tokens of pairing ${pairing}`;

export function sealTokens(sealer: Sealer, pairing: string, tokens: Tokens): Pairing['sealedTokens'] {
  return tokens.white || tokens.black ? sealer.seal(labelOf(pairing), JSON.stringify(tokens)) : null;
}

export function tokensOf(sealer: Sealer, { id, sealedTokens }: Pairing): Tokens {
  try {
    return sealedTokens ? JSON.parse(sealer.open(labelOf(id), sealedTokens)) : {};
  } catch {
    const message = `That is pairing ${id}, but its tokens were sealed under a key that the server no longer has.`;
    throw refused('match-damaged', message);
  }
}

/** The token with which one who has been paired checks in. Each device of a member has its own. */
export async function seatTokenIn(
  { members, sealer }: AccountsContext,
  pairing: Pairing,
  seat: Seat,
  asker?: Identity,
): Promise<string> {
  const [member, seatHash] = [pairing[`${seat}Member`], pairing[`${seat}TokenHash`]];
  if (asker && seatHash && member === asker.member) return members.seats.tokenFor(asker, seatHash);
  const token = member === null && tokensOf(sealer, pairing)[seat];
  if (token) return token;
  throw refused('unauthorized', "That seat is a member's. Sign in first.");
}

export function resealTokens({ pairing }: Transaction, reseal: Reseal): Promise<void> {
  return forEachRow(
    (gt, take) => pairing.findMany({ where: { id: { gt } }, orderBy: { id: 'asc' }, take }),
    ({ id }) => id,
    async ({ id, sealedTokens }) =>
      sealedTokens &&
      pairing.updateMany({ where: { id }, data: { sealedTokens: reseal(labelOf(id), sealedTokens) } }),
  );
}
