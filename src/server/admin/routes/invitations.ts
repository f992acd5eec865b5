import * as z from 'zod';
import { numberSchema, pageQuery } from '../../../api/accounts.js';
import {
  invitationListSchema,
  invitationSchema,
  madeInvitationSchema,
  newInvitationSchema,
} from '../../../api/sign-up-invitations.js';
import { listInvitations, makeInvitation, withdrawInvitation } from '../../accounts/index.js';
import { publicOrigin } from '../../http/context.js';
import type { AdminRoutes } from '../admin-routes.js';

export const invitationRoutes: AdminRoutes = (api, context) => {
  api.get('/admin/invitations', {
    operationId: 'list-invitations',
    summary: 'Invitations to sign up, newest first',
    querystring: pageQuery,
    response: invitationListSchema,
    handler: ({ query }) => listInvitations(context, query.before),
  });

  api.post('/admin/invitations', {
    operationId: 'invite-member',
    summary: 'Make a link with which one person signs up',
    config: { unlogged: ['note'] },
    body: newInvitationSchema,
    status: 201,
    response: madeInvitationSchema,
    handler: (request) => makeInvitation(context, publicOrigin(context.config, request), request.body),
  });

  api.post('/admin/invitations/:id/withdraw', {
    operationId: 'withdraw-invitation',
    summary: 'Make an unused invitation void. Safe to repeat',
    params: z.object({ id: numberSchema }),
    response: invitationSchema,
    handler: ({ params }) => withdrawInvitation(context, params.id),
  });
};
