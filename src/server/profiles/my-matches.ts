import { adoptionSchema, pageQuery, playedSchema } from '../../api/accounts.js';
import { refused, ticketSchema } from '../../game/protocol/index.js';
import { SEATS } from '../../game/rules/index.js';
import type { Caller } from '../accounts/index.js';
import { playerOf } from '../accounts/index.js';
import { apiOf } from '../http/api.js';
import { type App, addressOf, matchParams } from '../http/context.js';
import { requireStillWaiting } from '../http/turns.js';
import { matchesHash } from '../keys/secrets.js';
import type { PlayContext } from '../play/index.js';
import { playedBy } from './played.js';

export function myMatchRoutes(app: App, context: PlayContext): void {
  const api = apiOf(app, 'members');
  const { database, members, store } = context;
  const { prisma } = database;

  /** A seat is adopted once. */
  async function adopt(caller: Caller, id: string, token: string): Promise<void> {
    const row = await store.find(id);
    const seat = SEATS.find((either) => row && matchesHash(token, row[`${either}TokenHash`]));
    if (!row || !seat || row[`${seat}Member`] !== null) return;
    const place = { match: row.number, seat };
    if ((await prisma.adoption.count({ where: place })) > 0) return;
    // A token that was tied to a session that has ended would be void, and lost to the guest too.
    await members.reviseAs(caller, 'seats', (transaction) =>
      members.seats.adopt(transaction, playerOf(caller), token, place),
    );
  }

  api.get('/me/matches', {
    operationId: 'listMyMatches',
    summary: 'Your matches, from every device',
    querystring: pageQuery,
    response: playedSchema,
    async handler(request) {
      const { member } = await members.require(request);
      return playedBy(prisma, { member: member.number, shownTo: 'themselves', ...request.query });
    },
  });

  api.post('/me/matches', {
    operationId: 'adoptMatches',
    summary: "Count a guest's seats as yours. Tokens that hold none, or were adopted before, are passed over",
    body: adoptionSchema,
    async handler(request, reply) {
      const caller = await members.requirePerson(request);
      // Each seat costs as much as a request, and so takes a turn of its own.
      request.endTurn();
      for (const { id, token } of request.body.seats)
        await context.fairQueue.inTurn(addressOf(request), async () => {
          requireStillWaiting(reply);
          await adopt(caller, id, token);
        });
    },
  });

  api.get('/me/matches/:id/seat', {
    operationId: 'getMySeat',
    summary:
      'A token for your seat, which lasts as long as this session or program token. It brings no signing key',
    config: { isPlay: true },
    params: matchParams,
    response: ticketSchema,
    async handler(request) {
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
      throw refused('wrong-token', 'You have no seat at this match.');
    },
  });
}
