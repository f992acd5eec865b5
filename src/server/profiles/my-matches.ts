import { adoptionSchema, DONE, doneSchema, pageQuery, playedSchema } from '../../api/accounts.js';
import { API, RefusedError, ticketSchema } from '../../game/protocol/index.js';
import { SEATS } from '../../game/rules/index.js';
import type { Identity } from '../accounts/index.js';
import { playerOf } from '../accounts/index.js';
import { type App, failures, matchParams, routesOf } from '../http/context.js';
import { matchesHash } from '../keys/secrets.js';
import type { PlayContext } from '../play/index.js';
import { playedBy } from './played.js';

const about = routesOf('members');

export function myMatchRoutes(app: App, context: PlayContext): void {
  const { members } = context;
  const { database, store } = context;
  const { prisma } = database;

  /** A seat is adopted once. */
  async function adopt(holder: Identity, id: string, token: string): Promise<void> {
    const row = await store.find(id);
    const seat = SEATS.find((either) => row && matchesHash(token, row[`${either}TokenHash`]));
    if (!row || !seat || row[`${seat}Member`] !== null) return;
    await members.revise(holder.member, (transaction) =>
      members.seats.adopt(transaction, holder, token, { match: row.number, seat }),
    );
  }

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
        ...about(
          'adoptMatches',
          "Count a guest's seats as yours. Tokens that hold none, or were adopted before, are passed over",
        ),
        body: adoptionSchema,
        response: { 200: doneSchema, ...failures },
      },
    },
    async (request) => {
      const holder = playerOf(await members.requirePerson(request));
      for (const { id, token } of request.body.seats) await adopt(holder, id, token);
      return DONE;
    },
  );

  app.get(
    `${API}/me/matches/:id/seat`,
    {
      schema: {
        ...about(
          'getMySeat',
          'A token for your seat, which lasts as long as this session or program token. It brings no signing key',
        ),
        params: matchParams,
        response: { 200: ticketSchema, ...failures },
      },
    },
    async (request) => {
      const holder = playerOf(await members.require(request));
      const row = await context.store.require(request.params.id);
      // A program would otherwise play from a seat that is not labelled as a bot's.
      for (const seat of SEATS.filter((either) => !holder.bot || row[`${either}Bot`])) {
        const seatHash = row[`${seat}TokenHash`] ?? '';
        const isOwn =
          row[`${seat}Member`] === holder.member ||
          (await prisma.keptSeat.count({ where: { seatHash, member: holder.member } })) > 0;
        if (isOwn)
          return {
            id: row.id,
            number: row.number,
            seat,
            token: await members.seats.tokenFor(holder, seatHash),
          };
      }
      throw new RefusedError({ code: 'wrong-token', message: 'You have no seat at this match.' });
    },
  );
}
