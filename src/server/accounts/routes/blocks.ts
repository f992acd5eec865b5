import { blockListSchema, DONE, doneSchema, MEMBER_LIMITS, memberParams } from '../../../api/accounts.js';
import { API, RefusedError } from '../../../game/protocol/index.js';
import { type App, failures, routesOf } from '../../http/context.js';
import { findMember } from '../directory.js';
import type { AccountsContext } from '../members.js';

const about = routesOf('members');

export function blockRoutes(app: App, { database, members }: AccountsContext): void {
  const { prisma } = database;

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
      const caller = await members.requirePerson(request);
      const member = caller.member.number;
      const { number: blocked } = await findMember(prisma, request.params.number);
      if (blocked === member)
        throw new RefusedError({ code: 'malformed', message: 'You cannot block yourself.' });
      if ((await prisma.block.count({ where: { member } })) >= MEMBER_LIMITS.blocks)
        throw new RefusedError({
          code: 'limit-reached',
          message: `A member blocks at most ${MEMBER_LIMITS.blocks} others.`,
        });
      await members.reviseAs(caller, ({ block }) =>
        block.createMany({ data: [{ member, blocked }], skipDuplicates: true }),
      );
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
