import { clubRefusal } from '../../../api/club-refusals.js';
import {
  CLUB_LIMITS,
  clubDetailsSchema,
  clubListSchema,
  clubViewSchema,
  inviteSchema,
  newClubSchema,
} from '../../../api/clubs.js';
import { findMember, requireInGoodStanding, spendInvitation } from '../../accounts/index.js';
import { apiOf } from '../../http/api.js';
import type { App } from '../../http/context.js';
import { mayOrganise } from '../../tournaments/index.js';
import type { ClubsContext } from '../access.js';
import { deleteClub, foundClub } from '../clubs.js';
import { clubsFor, viewOf } from '../view.js';
import { manage, params, visitBy } from './common.js';

/** JSON may spend six bytes on a character. */
const bodyLimit = 8 * (CLUB_LIMITS.rulesLength + CLUB_LIMITS.descriptionLength);

export function clubRoutes(app: App, context: ClubsContext): void {
  const api = apiOf(app, 'clubs');
  const { clock, config, database, members } = context;

  api.post('/me/organiser', {
    operationId: 'becomeOrganiser',
    summary: "Use an admin's link, and so become an organiser. Safe to repeat",
    body: inviteSchema,
    async handler(request) {
      const caller = await members.requirePerson(request);
      requireInGoodStanding(caller.member);
      await members.reviseAs(caller, 'standing', async (transaction) => {
        const member = await findMember(transaction, caller.member.number);
        const link = { token: request.body.invite, organiser: true } as const;
        // One who may organise already loses nothing by a link that is spent.
        if (!(await spendInvitation(transaction, link, member, clock.now())) && !member.organiser)
          throw clubRefusal('wrong-invite', 'old-organiser-link');
      });
    },
  });

  api.get('/clubs', {
    operationId: 'listClubs',
    summary: 'Your own clubs, and the newest that are public',
    response: clubListSchema,
    async handler(request) {
      const member = (await members.caller(request))?.member;
      return { mayCreate: mayOrganise(config, member), clubs: await clubsFor(database.prisma, member) };
    },
  });

  api.post('/clubs', {
    operationId: 'createClub',
    summary: 'Start a club, as its owner. Safe to repeat',
    bodyLimit,
    body: newClubSchema,
    status: 201,
    response: params,
    async handler(request) {
      const { member } = await members.requirePerson(request);
      return { id: await foundClub(context, member, request.body) };
    },
  });

  api.get('/clubs/:id', {
    operationId: 'getClub',
    summary: 'As much of a club as you may see',
    params,
    response: clubViewSchema,
    handler: async (request) => viewOf(context, await visitBy(context, request)),
  });

  api.post('/clubs/:id', {
    operationId: 'changeClub',
    summary: 'Change its name, text, time zone or who sees it. For the owner',
    bodyLimit,
    params,
    body: clubDetailsSchema.partial(),
    async handler(request) {
      await manage(context, request, 'owner', ({ club }) =>
        club.update({ where: request.params, data: request.body }),
      );
    },
  });

  api.delete('/clubs/:id', {
    operationId: 'deleteClub',
    summary: 'Delete it with its tables, and cancel its events that have no draw yet. For the owner',
    params,
    handler: (request) =>
      manage(context, request, 'owner', (transaction, { club }) => deleteClub(context, transaction, club.id)),
  });
}
