import { blockListSchema, MEMBER_LIMITS, memberParams } from '../../../api/accounts.js';
import { refused } from '../../../game/protocol/index.js';
import { apiOf } from '../../http/api.js';
import type { App } from '../../http/context.js';
import { findMember } from '../directory.js';
import type { AccountsContext } from '../members.js';

export function blockRoutes(app: App, { database, members }: AccountsContext): void {
  const api = apiOf(app, 'members');
  const { prisma } = database;

  api.get('/me/blocks', {
    operationId: 'listBlocks',
    summary: 'The members whom you have blocked',
    response: blockListSchema,
    async handler(request) {
      const member = (await members.require(request)).member.number;
      const blocks = await prisma.block.findMany({ where: { member }, select: { target: true } });
      return { blocked: blocks.map(({ target }) => target) };
    },
  });

  api.post('/me/blocks/:number', {
    operationId: 'block',
    summary: 'Never meet this member in a pool, by challenge or in the lobby',
    params: memberParams,
    async handler(request) {
      const caller = await members.requirePerson(request);
      const member = caller.member.number;
      const { number: blocked } = await findMember(prisma, request.params.number);
      if (blocked === member) throw refused('malformed', 'You cannot block yourself.');
      if ((await prisma.block.count({ where: { member } })) >= MEMBER_LIMITS.blocks)
        throw refused('limit-reached', `A member blocks at most ${MEMBER_LIMITS.blocks} others.`);
      await members.reviseAs(caller, 'blocks', ({ block }) =>
        block.createMany({ data: [{ member, blocked }], skipDuplicates: true }),
      );
    },
  });

  api.delete('/me/blocks/:number', {
    operationId: 'unblock',
    summary: 'Take a block back',
    params: memberParams,
    async handler(request) {
      const caller = await members.requirePerson(request);
      const where = { member: caller.member.number, blocked: request.params.number };
      await members.reviseAs(caller, 'blocks', ({ block }) => block.deleteMany({ where }));
    },
  });
}
