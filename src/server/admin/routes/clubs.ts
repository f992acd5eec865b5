import * as z from 'zod';
import { pageQuery } from '../../../api/accounts.js';
import {
  adminClubListSchema,
  CLUB_LIMITS,
  clubChangeSchema,
  organiserLinkSchema,
} from '../../../api/clubs.js';
import { reasonSchema } from '../../../api/moderation.js';
import { idSchema } from '../../../api/pairings.js';
import { lineSchema } from '../../../game/protocol/index.js';
import { makeInvitation } from '../../accounts/index.js';
import { moderateClub, removeClub, searchClubs } from '../../clubs/index.js';
import { publicOrigin } from '../../http/context.js';
import type { AdminRoutes } from '../admin-routes.js';

const params = z.object({ id: idSchema });

export const clubAdminRoutes: AdminRoutes = (api, context) => {
  api.post('/admin/organiser-links', {
    operationId: 'invite-organiser',
    summary: `Make a link with which one person becomes an organiser within ${CLUB_LIMITS.organiserInviteDays} days`,
    response: organiserLinkSchema,
    handler: (request) =>
      makeInvitation(context, publicOrigin(context.config, request), {
        days: CLUB_LIMITS.organiserInviteDays,
        organiser: true,
      }),
  });

  api.get('/admin/clubs', {
    operationId: 'list-clubs',
    summary: 'Clubs, newest first',
    querystring: pageQuery.extend({
      q: lineSchema(CLUB_LIMITS.nameLength).optional().describe("A part of a name, or a club's id"),
    }),
    response: adminClubListSchema,
    handler: ({ query: { q = '', before } }) => searchClubs(context.database.prisma, q, before),
  });

  api.post('/admin/clubs/:id', {
    operationId: 'change-club',
    summary: 'Suspend a club, or give it another owner. Its members see the reason for a suspension',
    params,
    body: clubChangeSchema,
    handler: ({ params: { id }, body }) => moderateClub(context, id, body),
  });

  api.post('/admin/clubs/:id/delete', {
    operationId: 'delete-club',
    summary: 'Delete a club with its tables',
    params,
    body: reasonSchema,
    handler: ({ params: { id } }) => removeClub(context, id),
  });
};
