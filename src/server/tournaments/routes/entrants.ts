import {
  type Attending,
  attendanceSchema,
  attendingSchema,
  entrySchema,
  guestSchema,
} from '../../../api/tournaments.js';
import { refused } from '../../../game/protocol/index.js';
import { SEATS } from '../../../game/rules/index.js';
import { placeFor } from '../../../game/tournament/fault.js';
import { entrantOf, isBeforeDraw, type Tournament } from '../../../game/tournament/state.js';
import type { Identity } from '../../accounts/index.js';
import { apiOf } from '../../http/api.js';
import type { App } from '../../http/context.js';
import type { SeatingContext } from '../../seating/index.js';
import { matchOf, seatTokenIn } from '../../seating/index.js';
import { openCalls } from '../calls.js';
import type { Director } from '../director.js';
import { freeNumber, holdPlace } from '../places.js';
import { entrantFor, visitorOf } from '../visitors.js';
import { hallRate, params } from './common.js';

const ENTRIES_PER_MINUTE = 300;
/** Keeps a record short without closing its entries. One who cannot leave need only stay away. */
const MOST_EVENTS_TO_LEAVE = 10_000;

export function entrantRoutes(app: App, context: SeatingContext, director: Director): void {
  const api = apiOf(app, 'tournaments');
  const {
    members,
    news,
    seating,
    config,
    database: { prisma },
  } = context;

  /** One who comes back keeps the rating with which they first entered, since devices have seen that. */
  async function ratingOf({ terms, entrants }: Tournament, member: number): Promise<number | undefined> {
    const earlier = entrants.find((entrant) => entrant.member === member && entrant.hasEntered);
    if (!terms.seedsByRating || earlier) return earlier?.rating;
    const row = await prisma.rating.findUnique({
      where: { member_variant: { member, variant: terms.variant } },
    });
    return row ? Math.round(row.rating) : undefined;
  }

  async function nextOf(
    state: Tournament,
    entrant: number,
    isReady: boolean,
    asker?: Identity,
  ): Promise<Attending['next']> {
    for (const { called } of openCalls(state).values()) {
      const seat = SEATS.find((either) => called[either] === entrant);
      if (!seat) continue;
      const pairing = await seating.find(called.pairing);
      const token = await seatTokenIn(context, pairing, seat, asker);
      const match = isReady
        ? await seating
            .checkIn(pairing.id, token)
            .catch((error) => (error.code === 'match-over' ? null : Promise.reject(error)))
        : matchOf(pairing);
      // Its result enters the record a moment after a match has ended.
      const isOver =
        pairing.state === 'ended' || (match && (await context.store.find(match))?.state === 'ended');
      return isOver ? null : { fixture: called.fixture, call: called, seat, token, match };
    }
    return null;
  }

  news.define('tournaments');
  news.define('tournament', {
    async attend({ id, token, ready, request }) {
      if (!ready) return;
      const [state, identity] = [await director.records.read(id), await members.identify(request)];
      const entrant = entrantFor(state, await visitorOf(prisma, identity, id, token));
      if (entrant) await nextOf(state, entrant.number, true, identity);
    },
  });

  api.post('/tournaments/:id/entries', {
    operationId: 'enterTournament',
    summary: "Enter, or take your name on the organiser's list. Safe to repeat",
    config: { rateLimit: { max: ENTRIES_PER_MINUTE } },
    params,
    body: entrySchema,
    async handler(request) {
      const { id } = request.params;
      const { token, name: typed, bot } = request.body;
      const visitor = await visitorOf(prisma, await members.identify(request), id, token);
      const { identity } = visitor;
      const name = identity?.name ?? typed;
      if (!name || !(identity || token))
        throw refused('malformed', 'A guest needs a "name", and a "token" of their own making.');
      await director.change(id, async (draft) => {
        const own = entrantFor(draft.state, visitor);
        if (own?.isOut === false) return undefined;
        const entrant = placeFor(draft.state, name, identity?.member)?.number ?? freeNumber(draft.state, own);
        const rating = identity && (await ratingOf(draft.state, identity.member));
        draft.add({
          type: 'entered',
          entrant,
          name,
          bot: bot || !!identity?.bot,
          ...(identity && { member: identity.member }),
          ...(rating !== undefined && { rating }),
        });
        return (transaction) => holdPlace(transaction, id, entrant, identity ? undefined : token);
      });
    },
  });

  api.post('/tournaments/:id/attend', {
    operationId: 'attendTournament',
    summary: 'Say that you are there, and learn your next match. Repeat it every few seconds',
    config: { isPlay: true, rateLimit: { max: hallRate(config) } },
    params,
    body: attendanceSchema,
    response: attendingSchema,
    async handler(request) {
      const { id } = request.params;
      const { token, randomness, ready } = request.body;
      let state = await director.records.read(id);
      const identity = await members.identify(request);
      const entrant = entrantFor(state, await visitorOf(prisma, identity, id, token))?.number ?? null;
      const isToCheckIn = ({ stage, entrants }: Tournament): boolean =>
        stage === 'check-in' &&
        entrants.some((one) => one.number === entrant && !one.isOut && !one.randomness);
      if (entrant && randomness && isToCheckIn(state))
        state = await director.change(
          id,
          (draft) =>
            void (isToCheckIn(draft.state) && draft.add({ type: 'checked-in', entrant, randomness })),
        );
      return {
        entrant,
        stage: state.stage,
        isOut: entrant !== null && entrantOf(state, entrant).isOut,
        tookRandomness: !!entrant && !!randomness && entrantOf(state, entrant).randomness === randomness,
        next: entrant === null ? null : await nextOf(state, entrant, ready, identity),
      };
    },
  });

  api.post('/tournaments/:id/leave', {
    operationId: 'leaveTournament',
    summary: 'Withdraw. A match that you are playing goes on',
    params,
    body: guestSchema,
    async handler(request) {
      const { id } = request.params;
      const visitor = await visitorOf(prisma, await members.recognise(request), id, request.body.token);
      await director.change(id, (draft) => {
        if (isBeforeDraw(draft.state) && draft.state.last.seq > MOST_EVENTS_TO_LEAVE)
          throw refused('limit-reached', 'Too many have come and gone. Ask the organiser to withdraw you.');
        draft.add({ type: 'left', entrant: entrantFor(draft.state, visitor)?.number ?? 0 });
        return undefined;
      });
    },
  });
}
