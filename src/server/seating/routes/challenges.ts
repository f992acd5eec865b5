// A challenge is a pairing whose black seat is kept for one member.

import * as z from 'zod';
import {
  type Challenge,
  challengeListSchema,
  challengeSchema,
  challengeTermsSchema,
  madeSchema,
  newChallengeSchema,
} from '../../../api/matchmaking.js';
import { idSchema } from '../../../api/pairings.js';
import { type RefusedError, refused } from '../../../game/protocol/index.js';
import { HOUR_MS } from '../../../platform/time-units.js';
import { type Caller, findMember, identityOf, playerOf } from '../../accounts/index.js';
import type { Pairing, Prisma } from '../../db/generated/client.js';
import { lock, transact } from '../../db/transaction.js';
import { apiOf } from '../../http/api.js';
import type { App } from '../../http/context.js';
import { newPairing } from '../order.js';
import { CHALLENGE } from '../owners.js';
import type { SeatingContext } from '../seating.js';
import { conclude, withoutMatch } from '../store.js';
import { seatTokenIn } from '../tokens.js';

export const CHALLENGE_MS = HOUR_MS;
const COME_WITHIN_MS = 5 * 60_000;
const MOST_OPEN = 20;
const LISTED = 100;

const params = z.object({ id: idSchema });
const OPEN = { owner: CHALLENGE, state: 'waiting' };

function gone(): RefusedError {
  return refused('challenge-gone', 'That challenge was taken back, or has lapsed.');
}

function openTo({ member: { number } }: Caller): Prisma.PairingWhereInput {
  return { ...OPEN, OR: [{ whiteMember: number }, { blackMember: number }] };
}

export function challengeRoutes(app: App, context: SeatingContext): void {
  const api = apiOf(app, 'finding a game');
  const { config, clock, members, seating } = context;
  const { prisma } = context.database;

  async function find(id: string, caller: Caller): Promise<Pairing> {
    const row = await prisma.pairing.findFirst({ where: { id, ...openTo(caller) } });
    if (row) return row;
    throw gone();
  }

  async function describe(row: Pairing, caller: Caller): Promise<Challenge> {
    const asker = playerOf(caller);
    const seat = row.whiteMember === asker.member ? 'white' : 'black';
    // A program takes only a seat that is labelled as a bot's.
    const isSeated = row.blackTokenHash !== null && (!asker.bot || row[`${seat}Bot`]);
    return {
      id: row.id,
      ...challengeTermsSchema.parse(row),
      from: { number: row.whiteMember ?? 0, name: row.whiteName },
      to: { number: row.blackMember ?? 0, name: row.blackName ?? '' },
      bot: row.whiteBot,
      found: isSeated ? { pairing: row.id, token: await seatTokenIn(context, row, seat, asker) } : null,
    };
  }

  api.get('/challenges', {
    operationId: 'listChallenges',
    summary: 'The open challenges from you and to you',
    response: challengeListSchema,
    async handler(request) {
      const caller = await members.require(request);
      const rows = await prisma.pairing.findMany({
        where: openTo(caller),
        orderBy: { checkInBy: 'asc' },
        take: LISTED,
      });
      return { challenges: await Promise.all(rows.map((row) => describe(row, caller))) };
    },
  });

  api.post('/challenges', {
    operationId: 'challenge',
    summary: 'Challenge a member for an hour, in place of any earlier challenge to them',
    config: { rateLimit: { max: config.MATCHES_PER_MINUTE } },
    body: newChallengeSchema,
    status: 201,
    response: madeSchema,
    async handler(request) {
      const white = identityOf(await members.require(request));
      const { number: member, name } = await findMember(prisma, request.body.member);
      if (member === white.member) throw refused('malformed', 'You cannot challenge yourself.');
      const row = newPairing(context, {
        owner: CHALLENGE,
        terms: { ...request.body, listed: request.body.rated },
        white,
        black: { vacant: 'named', name, member },
        deadline: clock.now() + CHALLENGE_MS,
      });
      await transact(prisma, async (transaction) => {
        await lock(transaction, `challenges of ${white.member}`);
        const sent = await transaction.pairing.findMany({ where: { ...OPEN, whiteMember: white.member } });
        const replaced = sent.filter(({ blackMember }) => blackMember === member);
        if (sent.length - replaced.length >= MOST_OPEN)
          throw refused('limit-reached', `A member has at most ${MOST_OPEN} open challenges.`);
        // The new one has a new id, so that nobody accepts other terms than those that they read.
        await conclude(
          context,
          transaction,
          replaced.map(({ id }) => withoutMatch(context, id)),
        );
        await seating.open(transaction, row);
      });
      return { id: row.id };
    },
  });

  api.post('/challenges/:id/accept', {
    operationId: 'acceptChallenge',
    summary: 'Accept a challenge to you',
    params,
    response: challengeSchema,
    async handler(request) {
      const caller = await members.require(request);
      const [black, row] = [identityOf(caller), await find(request.params.id, caller)];
      if (row.blackMember !== black.member) throw refused('forbidden', 'That challenge is your own.');
      await transact(prisma, (transaction) =>
        seating.take(transaction, row, black, clock.now() + COME_WITHIN_MS),
      );
      return describe(await find(row.id, caller), caller);
    },
  });

  api.delete('/challenges/:id', {
    operationId: 'dropChallenge',
    summary: 'Decline a challenge, or take your own back',
    params,
    async handler(request) {
      const { id } = await find(request.params.id, await members.require(request));
      await seating.cancel(id, CHALLENGE);
    },
  });
}
