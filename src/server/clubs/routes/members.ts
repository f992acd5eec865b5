import * as z from 'zod';
import { memberParams } from '../../../api/accounts.js';
import { clubCardSchema, inviteSchema, ROLES } from '../../../api/clubs.js';
import { requireInGoodStanding } from '../../accounts/index.js';
import { apiOf } from '../../http/api.js';
import type { App } from '../../http/context.js';
import { randomToken } from '../../keys/secrets.js';
import type { ClubsContext } from '../access.js';
import { changeRole, clubInviting, join, leave } from '../membership.js';
import { cardOf } from '../view.js';
import { manage, params } from './common.js';

const oneMember = params.extend(memberParams.shape);

export function memberRoutes(app: App, context: ClubsContext): void {
  const api = apiOf(app, 'clubs');
  const { database, members } = context;

  api.post('/clubs/:id/preview', {
    operationId: 'previewClub',
    summary: 'See what an invitation is to. Nothing changes',
    params,
    body: inviteSchema,
    response: clubCardSchema,
    handler: async ({ params: { id }, body }) =>
      cardOf(database.prisma, await clubInviting(context, id, body.invite)),
  });

  api.post('/clubs/:id/join', {
    operationId: 'joinClub',
    summary: 'Join by the invitation. Safe to repeat',
    params,
    body: inviteSchema,
    async handler(request) {
      const { member } = await members.requirePerson(request);
      requireInGoodStanding(member);
      await join(context, request.params.id, member.number, request.body.invite);
    },
  });

  api.post('/clubs/:id/leave', {
    operationId: 'leaveClub',
    summary: 'Leave. Your entries and your points stay',
    params,
    handler: async (request) =>
      leave(context, request.params.id, (await members.requirePerson(request)).member.number),
  });

  api.post('/clubs/:id/invitation', {
    operationId: 'replaceClubInvitation',
    summary: 'Make a new invitation. The old one stops working',
    params,
    async handler(request) {
      const data = { inviteSalt: randomToken() };
      await manage(context, request, 'organiser', ({ club }) => club.update({ where: request.params, data }));
    },
  });

  api.post('/clubs/:id/members/:number', {
    operationId: 'changeClubRole',
    summary: 'Remove a member. The owner can also appoint and dismiss organisers, and hand the club over',
    params: oneMember,
    body: z.strictObject({ role: z.enum([...ROLES, 'removed']) }),
    handler: (request) =>
      manage(context, request, 'organiser', (transaction, visit) =>
        changeRole(context, transaction, visit, request.params.number, request.body.role),
      ),
  });

  api.delete('/clubs/:id/removed/:number', {
    operationId: 'readmitToClub',
    summary: 'Let a removed member use the invitation again',
    params: oneMember,
    async handler(request) {
      const where = { club: request.params.id, member: request.params.number, role: 'removed' };
      await manage(context, request, 'organiser', ({ clubMember }) => clubMember.deleteMany({ where }));
    },
  });
}
