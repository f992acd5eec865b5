// Who may sit at a pairing. It is asked when a seat is offered or taken, and for the last time as the match starts.

import { type Refusal, RefusedError, refused } from '../../game/protocol/index.js';
import { opponentOf, SEATS, type Seat } from '../../game/rules/index.js';
import { suspensionOf } from '../accounts/index.js';
import type { Config } from '../config.js';
import type { Pairing } from '../db/generated/client.js';
import type { Transaction } from '../db/transaction.js';
import { requireDice } from './dice.js';
import type { NewPairing } from './order.js';
import { isArranged, isFriendly } from './owners.js';

export type Lineup = Pick<Pairing, 'id' | 'owner' | 'rated' | `${Seat}Member` | `${Seat}Bot`>;

/** One answer for a block, a suspension and a deleted account, so that it does not tell who has blocked whom. */
const KEPT_APART: Refusal = { code: 'blocked', message: 'These two players cannot be seated together.' };

const BUSY: Refusal = {
  code: 'already-playing',
  message: 'You are playing another rated match. Finish it first.',
};

/** The pairings of the rated matches that a member is playing in person. A pairing learns of the end a moment late. */
export function runningRated(transaction: Transaction, member: number): Promise<{ id: string }[]> {
  return transaction.$queryRaw`SELECT pairings.id FROM pairings LEFT JOIN matches ON matches.id = pairings.match
    WHERE pairings.rated AND pairings.state IN ('starting', 'playing') AND matches.state IS DISTINCT FROM 'ended'
    AND (pairings.white_member = ${member} AND NOT pairings.white_bot
      OR pairings.black_member = ${member} AND NOT pairings.black_bot)`;
}

/** Why the player of a seat may not sit there, if there is a reason. */
export async function objectionTo(
  transaction: Transaction,
  lineup: Lineup,
  seat: Seat,
): Promise<Refusal | undefined> {
  const [number, opponent] = [lineup[`${seat}Member`], lineup[`${opponentOf(seat)}Member`]];
  if (number === null)
    return lineup.rated ? { code: 'unauthorized', message: 'Only members play rated matches.' } : undefined;
  const member = await transaction.member.findUnique({
    where: { number },
    include: { blocks: { where: { blocked: opponent ?? 0 } } },
  });
  if (!member) return KEPT_APART;
  if (member.suspended) return suspensionOf(member);
  if (isArranged(lineup)) return undefined;
  if (member.blocks.length > 0) return KEPT_APART;
  if (!lineup.rated || lineup[`${seat}Bot`]) return undefined;
  return (await runningRated(transaction, number)).some(({ id }) => id !== lineup.id) ? BUSY : undefined;
}

/** Another match will end, and the player can still come then. */
export function isPassing({ code }: Refusal): boolean {
  return code === BUSY.code;
}

/** For one who takes a seat, and may sit down later. What is wrong with the opponent is not told. */
export async function requireAdmission(transaction: Transaction, lineup: Lineup, seat: Seat): Promise<void> {
  for (const either of SEATS.filter((one) => one === seat || lineup[`${one}Member`] !== null)) {
    const objection = await objectionTo(transaction, lineup, either);
    if (objection && !isPassing(objection)) throw new RefusedError(either === seat ? objection : KEPT_APART);
  }
}

/** The operator may leave it to members, or to host applications, to ask for matches. */
export function requireTerms(config: Config, lineup: NewPairing): void {
  const { MATCH_CREATION } = config;
  const hasMember = lineup.whiteMember !== null || lineup.blackMember !== null;
  if (!isArranged(lineup) && MATCH_CREATION !== 'anyone' && !(MATCH_CREATION === 'members' && hasMember)) {
    throw refused('creation-closed', `On this server only ${MATCH_CREATION} create matches.`);
  }
  if (lineup.clock === 'none' && !isFriendly(lineup))
    throw refused('malformed', 'A match that is open to anybody needs a clock.');
  requireDice(config, lineup.rated, lineup.dice);
}
