import { API, RefusedError, ticketSchema } from '../../../protocol/index.js';
import { SEATS } from '../../../rules/index.js';
import { seatHeldBy } from '../../../server/keys/secrets.js';
import {
  type App,
  failures,
  findMatch,
  matchParams,
  type RouteContext,
  routesOf,
} from '../../../server/routes/context.js';
import { type Members, seatLabel } from '../members.js';
import { playedBy } from '../played.js';
import { adoptionSchema, DONE, doneSchema, pageQuery, playedSchema } from '../protocol.js';

const about = routesOf('members');

export function myMatchRoutes(app: App, context: RouteContext, members: Members): void {
  const { database, store, sealer } = context;
  const { prisma } = database;

  app.get(
    `${API}/me/matches`,
    {
      schema: {
        ...about('listMyMatches', 'Your matches, from every device'),
        querystring: pageQuery,
        response: { 200: playedSchema, ...failures },
      },
    },
    async (request) => {
      const { member } = await members.require(request);
      return playedBy(prisma, { member: member.number, shownTo: 'themselves', ...request.query });
    },
  );

  app.post(
    `${API}/me/matches`,
    {
      schema: {
        ...about('adoptMatches', "Count a guest's seats as yours. Tokens that hold none are passed over"),
        body: adoptionSchema,
        response: { 200: doneSchema, ...failures },
      },
    },
    async (request) => {
      const member = (await members.requirePerson(request)).member.number;
      for (const { id, token } of request.body.seats) {
        const row = await store.find(id);
        const seat = row && seatHeldBy(token, row);
        if (!seat || row[`${seat}Member`] !== null) continue;
        await members.keepSeat(member, token);
        await prisma.adoption.createMany({
          data: [{ member, match: row.number, seat }],
          skipDuplicates: true,
        });
      }
      return DONE;
    },
  );

  app.get(
    `${API}/me/matches/:id/seat`,
    {
      schema: {
        ...about('getMySeat', 'The token of your seat, for another device. It brings no signing key'),
        params: matchParams,
        response: { 200: ticketSchema, ...failures },
      },
    },
    async (request) => {
      // A program would otherwise play from a seat that is not labelled as a bot's.
      const { member, session } = await members.require(request);
      const row = await findMatch(context, request.params.id);
      for (const seat of SEATS.filter((either) => session || row[`${either}Bot`])) {
        const tokenHash = row[`${seat}TokenHash`] ?? '';
        const kept = await prisma.keptSeat.findUnique({ where: { tokenHash, member: member.number } });
        if (kept)
          return {
            id: row.id,
            number: row.number,
            seat,
            token: sealer.open(seatLabel(tokenHash), kept.sealed),
          };
      }
      throw new RefusedError({ code: 'wrong-token', message: 'You have no seat at this match.' });
    },
  );
}
