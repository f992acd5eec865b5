import * as z from 'zod';
import {
  blockListSchema,
  DONE,
  doneSchema,
  MEMBER_LIMITS,
  memberParams,
  pageQuery,
  playedSchema,
  profileSchema,
  publicMemberSchema,
} from '../../api/accounts.js';
import { API, nameSchema, RefusedError } from '../../game/protocol/index.js';
import { addCounts, diceStatistics, NO_DICE } from '../../game/stats/index.js';
import { findMember } from '../accounts/directory.js';
import type { Members } from '../accounts/members.js';
import { type App, failures, type RouteContext, routesOf } from '../http/context.js';
import { playedBy } from './played.js';

const about = routesOf('members');

/** What members see of each other, and whom they will not see. */
export function profileRoutes(app: App, { database }: RouteContext, members: Members): void {
  const { prisma } = database;

  app.get(
    `${API}/members`,
    {
      schema: {
        ...about('findMember', 'The member of a name'),
        querystring: z.object({ name: nameSchema }),
        response: { 200: publicMemberSchema, ...failures },
      },
    },
    ({ query }) => findMember(prisma, query.name),
  );

  app.get(
    `${API}/members/:number`,
    {
      schema: {
        ...about(
          'getProfile',
          `A member, and their own rolls in their last ${MEMBER_LIMITS.diceMatches} public matches`,
        ),
        params: memberParams,
        response: { 200: profileSchema, ...failures },
      },
    },
    async ({ params: { number } }) => {
      const { name, createdAt } = await findMember(prisma, number);
      const { matches } = await playedBy(prisma, {
        member: number,
        shownTo: 'anybody',
        take: MEMBER_LIMITS.diceMatches,
      });
      const seats = new Map(matches.map((match) => [match.number, match.seat]));
      const tallies = await prisma.diceTally.findMany({ where: { match: { in: [...seats.keys()] } } });
      const own = tallies.filter(({ match, seat }) => seats.get(match) === seat);
      const { throws, faces, doubles } = diceStatistics(own.reduce(addCounts, NO_DICE));
      const dice = {
        matches: own.length,
        throws,
        faces: [...faces.observed],
        doubles: doubles.observed[0] ?? 0,
      };
      return { number, name, since: createdAt.toISOString(), dice };
    },
  );

  app.get(
    `${API}/members/:number/matches`,
    {
      schema: {
        ...about('listMemberMatches', "A member's finished matches that were rated or listed"),
        params: memberParams,
        querystring: pageQuery,
        response: { 200: playedSchema, ...failures },
      },
    },
    async ({ params, query }) => {
      const { number: member } = await findMember(prisma, params.number);
      return playedBy(prisma, { member, shownTo: 'anybody', ...query });
    },
  );

  app.get(
    `${API}/me/blocks`,
    {
      schema: {
        ...about('listBlocks', 'The members whom you have blocked'),
        response: { 200: blockListSchema, ...failures },
      },
    },
    async (request) => {
      const member = (await members.require(request)).member.number;
      const blocks = await prisma.block.findMany({ where: { member }, select: { target: true } });
      return { blocked: blocks.map(({ target }) => target) };
    },
  );

  app.post(
    `${API}/me/blocks/:number`,
    {
      schema: {
        ...about('block', 'Never meet this member in a pool, by challenge or in the lobby'),
        params: memberParams,
        response: { 200: doneSchema, ...failures },
      },
    },
    async (request) => {
      const member = (await members.requirePerson(request)).member.number;
      const { number: blocked } = await findMember(prisma, request.params.number);
      if (blocked === member)
        throw new RefusedError({ code: 'malformed', message: 'You cannot block yourself.' });
      if ((await prisma.block.count({ where: { member } })) >= MEMBER_LIMITS.blocks)
        throw new RefusedError({
          code: 'limit-reached',
          message: `A member blocks at most ${MEMBER_LIMITS.blocks} others.`,
        });
      await prisma.block.createMany({ data: [{ member, blocked }], skipDuplicates: true });
      await prisma.challenge.deleteMany({ where: { challenger: blocked, challenged: member } });
      return DONE;
    },
  );

  app.delete(
    `${API}/me/blocks/:number`,
    {
      schema: {
        ...about('unblock', 'Take a block back'),
        params: memberParams,
        response: { 200: doneSchema, ...failures },
      },
    },
    async (request) => {
      const member = (await members.requirePerson(request)).member.number;
      await prisma.block.deleteMany({ where: { member, blocked: request.params.number } });
      return DONE;
    },
  );
}
