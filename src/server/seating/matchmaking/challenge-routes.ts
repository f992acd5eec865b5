import * as z from 'zod';
import { DONE, doneSchema } from '../../../api/accounts.js';
import {
  type Challenge,
  challengeListSchema,
  challengeSchema,
  challengeTermsSchema,
  madeSchema,
  newChallengeSchema,
} from '../../../api/matchmaking.js';
import { idSchema } from '../../../api/pairings.js';
import { API, RefusedError } from '../../../game/protocol/index.js';
import { findMember } from '../../accounts/directory.js';
import { type Caller, identityOf, type Members, playerOf } from '../../accounts/members.js';
import type { Prisma } from '../../db/generated/client.js';
import { type App, failures, type RouteContext, routesOf } from '../../http/context.js';
import { randomToken } from '../../keys/secrets.js';
import { requireMayCreate } from '../../play/authority/open-match.js';
import { diceFor } from '../../ratings/settings.js';
import { callOff, pairedIn, pairingFor } from './arrange.js';

export const CHALLENGE_MS = 3600_000;
const COME_WITHIN_MS = 5 * 60_000;
const MOST_OPEN = 20;
const LISTED = 100;

const about = routesOf('finding a game');
const params = z.object({ id: idSchema });
const BOTH = { include: { from: true, to: true } } as const;
type Row = Prisma.ChallengeGetPayload<typeof BOTH>;

export function challengeRoutes(app: App, context: RouteContext, members: Members): void {
  const { config, clock } = context;
  const { prisma } = context.database;

  const openTo = ({ member: { number } }: Caller): Prisma.ChallengeWhereInput => ({
    OR: [{ challenger: number }, { challenged: number }],
    expiresAt: { gt: clock.now() },
  });

  async function find(id: string, caller: Caller): Promise<Row> {
    const row = await prisma.challenge.findFirst({ where: { id, ...openTo(caller) }, ...BOTH });
    if (row) return row;
    throw new RefusedError({
      code: 'challenge-gone',
      message: 'That challenge was taken back, or has lapsed.',
    });
  }

  /** Undefined once it has become a match, or come to nothing. */
  async function describe(row: Row, caller: Caller): Promise<Challenge | undefined> {
    const asker = playerOf(caller);
    const pairing =
      row.pairing === null ? null : await prisma.pairing.findUnique({ where: { id: row.pairing } });
    if (pairing && pairing.state !== 'waiting') return undefined;
    const seat = row.challenger === asker.member ? 'white' : 'black';
    // A program takes only a seat that is labelled as a bot's.
    const found =
      pairing && (!asker.bot || pairing[`${seat}Bot`]) ? await pairedIn(context, pairing, seat, asker) : null;
    return { ...row, ...challengeTermsSchema.parse(JSON.parse(row.terms)), found };
  }

  app.get(
    `${API}/challenges`,
    {
      schema: {
        ...about('listChallenges', 'The open challenges from you and to you'),
        response: { 200: challengeListSchema, ...failures },
      },
    },
    async (request) => {
      const caller = await members.require(request);
      const rows = await prisma.challenge.findMany({
        where: openTo(caller),
        orderBy: { expiresAt: 'asc' },
        take: LISTED,
        ...BOTH,
      });
      return {
        challenges: (await Promise.all(rows.map((row) => describe(row, caller)))).filter(
          (open) => open !== undefined,
        ),
      };
    },
  );

  app.post(
    `${API}/challenges`,
    {
      config: { rateLimit: { max: config.MATCHES_PER_MINUTE } },
      schema: {
        ...about('challenge', 'Challenge a member for an hour, in place of any earlier challenge to them'),
        body: newChallengeSchema,
        response: { 201: madeSchema, ...failures },
      },
    },
    async (request, reply) => {
      const { member: challenger, bot } = identityOf(await members.require(request));
      const { member, ...terms } = request.body;
      const { number: challenged } = await findMember(prisma, member);
      if (challenged === challenger)
        throw new RefusedError({ code: 'malformed', message: 'You cannot challenge yourself.' });
      requireMayCreate(config, true);
      diceFor(context, terms.rated);
      await members.requireMayMeet([challenger, challenged]);
      const others = { challenger, challenged: { not: challenged }, expiresAt: { gt: clock.now() } };
      if ((await prisma.challenge.count({ where: others })) >= MOST_OPEN)
        throw new RefusedError({
          code: 'limit-reached',
          message: `A member has at most ${MOST_OPEN} open challenges.`,
        });
      // A new id, so that nobody accepts other terms than those that they read.
      const fresh = {
        id: randomToken(16),
        terms: JSON.stringify(terms),
        bot,
        expiresAt: clock.now() + CHALLENGE_MS,
        pairing: null,
      };
      const pair = { challenger, challenged };
      const where = { challenger_challenged: pair };
      const earlier = await prisma.challenge.findUnique({ where });
      await prisma.challenge.upsert({ where, create: { ...pair, ...fresh }, update: fresh });
      await callOff(context, earlier?.pairing ?? null);
      return reply.code(201).send({ id: fresh.id });
    },
  );

  app.post(
    `${API}/challenges/:id/accept`,
    {
      schema: {
        ...about('acceptChallenge', 'Accept a challenge to you'),
        params,
        response: { 200: challengeSchema, ...failures },
      },
    },
    async (request) => {
      const caller = await members.require(request);
      const [black, { id, from, to, bot, terms }] = [
        identityOf(caller),
        await find(request.params.id, caller),
      ];
      if (to.number !== black.member)
        throw new RefusedError({ code: 'forbidden', message: 'That challenge is your own.' });
      await members.requireMayMeet([from.number, to.number]);
      const white = { name: from.name, bot, member: from.number };
      const data = pairingFor(
        context,
        challengeTermsSchema.parse(JSON.parse(terms)),
        { white, black },
        COME_WITHIN_MS,
      );
      await prisma.$transaction(async ({ challenge, pairing }) => {
        const accepted = { pairing: data.id, expiresAt: clock.now() + COME_WITHIN_MS };
        const { count } = await challenge.updateMany({ where: { id, pairing: null }, data: accepted });
        if (count > 0) await pairing.createMany({ data: [data] });
      });
      const accepted = await describe(await find(id, caller), caller);
      if (!accepted) throw new RefusedError({ code: 'challenge-gone', message: 'That challenge is over.' });
      return accepted;
    },
  );

  app.delete(
    `${API}/challenges/:id`,
    {
      schema: {
        ...about('dropChallenge', 'Decline a challenge, or take your own back'),
        params,
        response: { 200: doneSchema, ...failures },
      },
    },
    async (request) => {
      const { id, pairing } = await find(request.params.id, await members.require(request));
      await prisma.challenge.deleteMany({ where: { id } });
      await callOff(context, pairing);
      return DONE;
    },
  );
}
