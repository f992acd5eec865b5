import { CHECK_IN_MS } from '../../api/tournaments.js';
import type { PublicMember } from '../../game/protocol/index.js';
import { RefusedError, refused } from '../../game/protocol/index.js';
import { commitmentTo, makeDraw } from '../../game/tournament/draw.js';
import { type EventBody, type EventOf, type Terms, TOURNAMENT_LIMITS } from '../../game/tournament/events.js';
import { FAULTS, mayUncall } from '../../game/tournament/fault.js';
import { ABSENCES } from '../../game/tournament/fixture.js';
import { chained, Disallowed, PendingEvents } from '../../game/tournament/pending-events.js';
import { seedsFor } from '../../game/tournament/seeds.js';
import { checkedIn, initialState, isBeforeDraw, type Tournament } from '../../game/tournament/state.js';
import { DAY_MS } from '../../platform/time-units.js';
import { currentNames } from '../accounts/index.js';
import type { PrismaClient } from '../db/generated/client.js';
import type { Transaction } from '../db/transaction.js';
import { transact } from '../db/transaction.js';
import { randomToken } from '../keys/secrets.js';
import { isOpenEnded } from '../node/drains.js';
import { type ResultRow, resultOf, type SeatingContext } from '../seating/index.js';
import { openCalls, storeCalls } from './calls.js';
import { afterCallOff, giveTimeBack, hasWaitedOutDrain } from './drains.js';
import { keepAppointments, nextDueIn } from './league/appointments.js';
import { Diary } from './league/diary.js';
import { scheduleReminders } from './league/reminders.js';
import { scheduleNotifications } from './notifications.js';
import { Records, storeEvents } from './records.js';

/** A set start that has found too few players waits this long for more, and then for the organiser. */
const LATE_START_MS = DAY_MS;
const MOST_ATTEMPTS = 20;
/** Moves on the embedded database wait for a step, so a large round is called in several. */
const CALLED_AT_ONCE = 8;

export const TOURNAMENT_JOB = 'tournament';

/** Adds to a draft, and may give more to store with it. It is asked again if another node was quicker. */
export type Planner = (draft: PendingEvents, diary: Diary) => AlsoStore | Promise<AlsoStore>;
type AlsoStore = undefined | ((transaction: Transaction) => Promise<unknown>);

/** Those who run a tournament in place of its creator, as a club's organisers do. Undefined for any other tournament. */
export type TeamOf = (tournament: string) => Promise<number[] | undefined>;

class Overtaken extends Error {}

interface Stepped {
  readonly state: Tournament;
  readonly hasMoreToCall: boolean;
}

export function secretLabel(tournament: string): string {
  return `secret of the draw of ${tournament}`;
}

/** From when a set start gives the server something to do. */
function dueAtOf(state: Tournament, now: number): number | undefined {
  const { startsAt, league } = state.terms;
  if (league && now >= league.endsAt) return undefined;
  if (!isBeforeDraw(state) || startsAt === null || now > startsAt + LATE_START_MS) return undefined;
  return state.stage === 'entries' ? startsAt - CHECK_IN_MS : startsAt;
}

/**
 * Runs tournaments. Each step stores its events and the pairings that they call in one transaction, which fails
 * if another node was quicker. So any node may take a step, or die in one, and no match is made twice.
 */
export class Director {
  readonly records: Records;
  readonly #context: SeatingContext;
  readonly #prisma: PrismaClient;
  readonly #teamOf: TeamOf;
  /** The step that each tournament's next one waits for on this node, so that a crowd does not race itself. */
  readonly #turns = new Map<string, Promise<unknown>>();
  /** States in which the rules called for nothing. */
  readonly #settled = new WeakSet<Tournament>();

  constructor(context: SeatingContext, teamOf: TeamOf) {
    this.#teamOf = teamOf;
    this.#context = context;
    this.#prisma = context.database.prisma;
    this.records = new Records(this.#prisma);
  }

  /** The members who may run it now. Deleted ones are left out. */
  async organisersOf(id: string): Promise<number[]> {
    const team = (await this.#teamOf(id)) ?? [(await this.records.read(id)).created.organiser.number];
    const members = await currentNames(this.#prisma, team);
    return team.filter((number) => members.has(number));
  }

  async isHeldByClub(id: string): Promise<boolean> {
    return (await this.#teamOf(id)) !== undefined;
  }

  /** If `alsoStore` throws, no tournament is made. `opening` follows the first event. */
  async create(
    organiser: PublicMember,
    terms: Terms,
    alsoStore?: (transaction: Transaction, id: string) => Promise<unknown>,
    opening: readonly EventBody[] = [],
  ): Promise<string> {
    const { clock, sealer } = this.#context;
    const [id, secret, now] = [randomToken(8), randomToken(32), clock.now()];
    const body = { type: 'created', id, organiser, terms, commitment: commitmentTo(secret) } as const;
    const created = { ...chained(body, now), ...body };
    const draft = new PendingEvents(initialState(created), now);
    for (const event of opening) draft.add(event);
    const row = {
      previous: terms.league?.previous,
      id,
      name: terms.name,
      listed: terms.listed,
      organiser: organiser.number,
      createdAt: new Date(now),
      stage: 'entries',
    };
    await transact(this.#prisma, async (transaction) => {
      await transaction.tournament.create({
        data: { ...row, sealedSecret: sealer.seal(secretLabel(id), secret) },
      });
      await storeEvents(transaction, id, [created, ...draft.events]);
      await alsoStore?.(transaction, id);
      await this.#announce(transaction, id, dueAtOf(draft.state, now));
    });
    return id;
  }

  /** Does what is due, then what the planner asks for, and then what follows from that. */
  change(id: string, planner?: Planner): Promise<Tournament> {
    const step = (this.#turns.get(id) ?? Promise.resolve()).then(() => this.#settle(id, planner));
    const turn = step.catch(() => {}).finally(() => this.#turns.get(id) === turn && this.#turns.delete(id));
    this.#turns.set(id, turn);
    return step;
  }

  /** Closes the list, and reveals the secret. */
  async drawing(id: string): Promise<(draft: PendingEvents) => undefined> {
    const { sealedSecret } = await this.#prisma.tournament.findUniqueOrThrow({ where: { id } });
    return (draft) => {
      const secret = this.#context.sealer.open(secretLabel(id), sealedSecret);
      const closed = checkedIn(draft.state);
      draft.add({ type: 'drawn', ...makeDraw(secret, closed, seedsFor(draft.state, closed)) });
    };
  }

  /** Says when to come again. A start that has passed waits for the next check-in, which schedules it anew. */
  async doWhatIsDue(id: string): Promise<number | undefined> {
    const now = this.#context.clock.now();
    const state = await this.change(id);
    const [diary, drain] = [await Diary.read(this.#prisma, state), await this.#context.drains.current()];
    const dueAt = dueAtOf(state, now) ?? nextDueIn(state, diary, now, drain !== null);
    return dueAt !== undefined && dueAt > now ? dueAt : undefined;
  }

  async #announce(transaction: Transaction, id: string, dueAt: number | undefined): Promise<void> {
    const { jobs, news } = this.#context;
    if (dueAt !== undefined) await jobs.schedule(transaction, TOURNAMENT_JOB, [id], dueAt);
    news.publish([`tournament:${id}`, 'tournaments'], transaction);
  }

  async #settle(id: string, planner?: Planner): Promise<Tournament> {
    const { state, hasMoreToCall } = await this.#insist(id, planner);
    return hasMoreToCall ? this.#settle(id) : state;
  }

  async #insist(id: string, planner?: Planner): Promise<Stepped> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#step(await this.records.read(id), planner);
      } catch (error) {
        if (error instanceof Disallowed)
          throw new RefusedError({
            code: 'against-the-rules',
            message: FAULTS[error.fault],
            reason: { code: error.fault },
          });
        if (!(error instanceof Overtaken)) throw error;
        if (attempt === MOST_ATTEMPTS) throw refused('unavailable', 'The tournament is busy. Try again.');
      }
    }
  }

  async #step(before: Tournament, planner?: Planner): Promise<Stepped> {
    const { id } = before.created;
    const now = this.#context.clock.now();
    const draft = new PendingEvents(before, now);
    const diary = await Diary.read(this.#prisma, before);
    await this.#keepTime(draft, now);
    const drains =
      before.terms.league && before.drawn ? await this.#context.drains.since(before.drawn.at) : [];
    const isDraining = drains.some(isOpenEnded);
    giveTimeBack(draft, drains, now);
    const waiting = await this.#takeResults(draft, now);
    await keepAppointments(draft, diary, now, isDraining);
    const alsoStore = await planner?.(draft, diary);
    // Again, since the organiser may just have resumed a league whose drain ended in the pause.
    giveTimeBack(draft, drains, now);
    for (const fixture of waiting)
      if (mayUncall(draft.state, fixture)) draft.add({ type: 'uncalled', fixture });
    const mayAdvance = draft.events.length > 0 || !this.#settled.has(before);
    const hasMoreToCall = mayAdvance && draft.advance(() => randomToken(16), CALLED_AT_ONCE);
    if (draft.events.length === 0) this.#settled.add(before);
    if (draft.events.length === 0 && diary.changed.size === 0) return { state: before, hasMoreToCall };

    const { state, events } = draft;
    // If this node dies before its next step, the job takes that.
    const dueAt = hasMoreToCall ? now + 1 : (dueAtOf(state, now) ?? nextDueIn(state, diary, now, isDraining));
    await transact(this.#prisma, async (transaction) => {
      await this.#append(transaction, before, draft, diary);
      await diary.store(transaction, state, now);
      await storeCalls(this.#context, transaction, before, draft);
      await scheduleNotifications(this.#context, transaction, draft);
      await scheduleReminders(this.#context, transaction, draft, diary);
      await alsoStore?.(transaction);
      await this.#announce(transaction, id, dueAt);
    });
    return { state: events.length > 0 ? state : before, hasMoreToCall };
  }

  /** Throws `Overtaken` if the record or the arrangements have changed since they were read. */
  async #append(
    transaction: Transaction,
    { created: { id }, last }: Tournament,
    { state, events }: PendingEvents,
    { revision, changed }: Diary,
  ): Promise<void> {
    const { tournament, tournamentEvent } = transaction;
    // This holds the row, so no other step can be stored until this one is.
    const { count } = await tournament.updateMany({
      where: { id, revision },
      data: { stage: state.stage, revision: revision + Number(changed.size > 0) },
    });
    if (count === 0 || (await tournamentEvent.count({ where: { tournament: id, seq: last.seq + 1 } })) > 0)
      throw new Overtaken();
    await storeEvents(transaction, id, events);
  }

  async #keepTime(draft: PendingEvents, now: number): Promise<void> {
    const { state } = draft;
    const isDue = (): boolean => (dueAtOf(state, now) ?? Number.POSITIVE_INFINITY) <= now;
    if (state.stage === 'entries' && isDue()) draft.add({ type: 'check-in-opened' });
    if (state.stage === 'check-in' && isDue() && checkedIn(state).length >= TOURNAMENT_LIMITS.fewest)
      (await this.drawing(state.created.id))(draft);
  }

  /** Enters the results that have come, and gives the fixtures whose matches have not begun. */
  async #takeResults(draft: PendingEvents, now: number): Promise<string[]> {
    const calls = openCalls(draft.state);
    if (calls.size === 0) return [];
    const [ids, { pairing, pairingResult }] = [{ in: [...calls.keys()] }, this.#prisma];
    const waiting = await pairing.findMany({ where: { id: ids, state: 'waiting' }, select: { id: true } });
    for (const row of await pairingResult.findMany({
      where: { pairingId: ids },
      include: { pairing: true },
    })) {
      const called = calls.get(row.pairingId)?.called;
      if (called) await this.#takeResult(draft, called, row, now);
    }
    return waiting.flatMap(({ id }) => calls.get(id)?.called.fixture ?? []);
  }

  async #takeResult(
    draft: PendingEvents,
    called: EventOf<'called'>,
    row: ResultRow,
    now: number,
  ): Promise<void> {
    const { state } = draft;
    const { winner: seat, reason: how, match, score } = resultOf(row);
    const decided = {
      type: 'decided',
      fixture: called.fixture,
      winner: seat && called[seat],
      how,
      match,
      score,
    } as const;
    const hasOrganiser = async (): Promise<boolean> => (await this.organisersOf(state.created.id)).length > 0;
    const isExcused =
      !match &&
      ABSENCES.includes(how) &&
      (await hasWaitedOutDrain(this.#context, state, called, decided.winner)) &&
      (await hasOrganiser());
    draft.add(isExcused ? { ...decided, winner: null, how: 'cancelled' } : decided);
    if (
      isExcused ||
      (how === 'cancelled' && !match && (await this.#context.seating.timesOf(row.pairing)).isHeldUp)
    )
      afterCallOff(draft, called.fixture, await hasOrganiser(), now);
  }
}
