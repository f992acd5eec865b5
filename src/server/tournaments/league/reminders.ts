// Tells a league's players by push what their opponents have done, and what is coming.
import { arrangementOf, type Step } from '../../../game/tournament/arrangement.js';
import { isMeeting, opponentIn } from '../../../game/tournament/fixture.js';
import { deadlineOf, isPending } from '../../../game/tournament/league.js';
import type { PendingEvents } from '../../../game/tournament/pending-events.js';
import { meetingAt } from '../../../game/tournament/round-robin.js';
import { fixturesOf } from '../../../game/tournament/schedule.js';
import { entrantOf } from '../../../game/tournament/state.js';
import { DAY_MS } from '../../../platform/time-units.js';
import type { Transaction } from '../../db/transaction.js';
import type { PushContext } from '../../push/index.js';
import { callerOf } from '../notifications.js';
import { type Records, seasonAfter } from '../records.js';
import { waitMsOf } from './appointments.js';
import { Diary } from './diary.js';

export const MATCH_REMINDERS = 'remind of a league match';
export const SEASON_REMINDERS = 'remind of a league season';

const MINUTE_MS = 60_000;

/** Each is sent `leadMs` before an appointment, or at most `lateMs` later than that. */
const BEFORE_MATCH = [
  { reason: 'matchInADay', leadMs: DAY_MS, lateMs: 120 * MINUTE_MS },
  { reason: 'matchSoon', leadMs: 15 * MINUTE_MS, lateMs: 15 * MINUTE_MS },
] as const;
const BEFORE_DEADLINE_MS = [7 * DAY_MS, 2 * DAY_MS];

const NEWS = {
  proposed: 'timesProposed',
  accepted: 'timeAccepted',
  withdrawn: 'timeWithdrawn',
  offered: 'playOffered',
} as const;

const isWithin = (now: number, from: number, ms: number): boolean => now >= from && now < from + ms;

function earliestAfter(now: number, times: readonly (number | undefined)[]): number | undefined {
  const next = times.reduce<number>(
    (first, time = 0) => (time > now ? Math.min(first, time) : first),
    Infinity,
  );
  return next === Infinity ? undefined : next;
}

export async function scheduleReminders(
  { clock, jobs }: PushContext,
  transaction: Transaction,
  { state, events }: PendingEvents,
  { changed }: Diary,
): Promise<void> {
  const { id } = state.created;
  const matches = [...changed].map((fixture) => `${id} ${fixture}`);
  await jobs.schedule(transaction, MATCH_REMINDERS, matches, clock.now());
  if (state.terms.league && events.some(({ type }) => ['drawn', 'prolonged', 'resumed'].includes(type)))
    await jobs.schedule(transaction, SEASON_REMINDERS, [id], clock.now());
}

export async function remindOfMatch(
  context: PushContext,
  records: Records,
  subject: string,
): Promise<number | undefined> {
  const [id = '', fixture = ''] = subject.split(' ');
  const [state, now] = [await records.read(id), context.clock.now()];
  const meeting = meetingAt(state, fixture);
  if (!meeting || state.stage !== 'running' || meeting.winner !== undefined) return undefined;
  const diary = await Diary.read(context.database.prisma, state);
  await diary.open([fixture]);
  const [steps, call] = [diary.stepsOf(fixture), await callerOf(context, id)];
  const { agreedAt, offer } = arrangementOf(steps, waitMsOf(state), now);
  const later: (number | undefined)[] = [];
  const tell = async (
    player: number,
    reason: Parameters<typeof call>[1]['reason'],
    mark: number,
  ): Promise<void> => {
    const from = entrantOf(state, opponentIn(meeting, player));
    later.push(await call(entrantOf(state, player), { reason, about: subject, mark: String(mark), from }));
  };

  const latest = (...types: Step['type'][]): Step | undefined =>
    steps.findLast(({ type }) => types.includes(type));
  const planned = latest('proposed', 'accepted', 'withdrawn', 'called', 'passed');
  for (const step of [planned, offer && latest('offered')])
    if (step && 'entrant' in step && step.type !== 'declined' && isWithin(now, step.at, DAY_MS))
      await tell(opponentIn(meeting, step.entrant), NEWS[step.type], step.at);

  if (agreedAt !== null)
    for (const { reason, leadMs, lateMs } of BEFORE_MATCH) {
      const dueAt = agreedAt - leadMs;
      later.push(dueAt);
      if (state.isPaused || dueAt <= (latest('accepted')?.at ?? 0) || !isWithin(now, dueAt, lateMs)) continue;
      for (const player of [meeting.white, meeting.black]) await tell(player, reason, agreedAt);
    }
  return earliestAfter(now, later);
}

export async function remindOfSeason(
  context: PushContext,
  records: Records,
  id: string,
): Promise<number | undefined> {
  const { prisma } = context.database;
  const [state, now] = [await records.read(id), context.clock.now()];
  const { drawn, stage, isPaused, terms } = state;
  const present = state.entrants.filter(({ number, isOut }) => !isOut && drawn?.order.includes(number));

  const next = stage === 'finished' && (await seasonAfter(prisma, id));
  if (next) {
    const [call, from] = [await callerOf(context, id, next.id), (await records.read(next.id)).terms];
    for (const entrant of present) await call(entrant, { reason: 'seasonOpen', about: next.id, from });
  }
  if (!drawn || stage !== 'running' || isPaused) return undefined;
  const [call, about] = [await callerOf(context, id), { about: id, from: { name: terms.name } }];
  if (isWithin(now, drawn.at, DAY_MS))
    for (const entrant of present) await call(entrant, { ...about, reason: 'leagueBegun' });

  const agreed = new Map((await Diary.read(prisma, state)).appointments);
  const dueTimes = (deadline: number): number[] =>
    BEFORE_DEADLINE_MS.map((leadMs) => deadline - leadMs).filter((dueAt) => dueAt >= drawn.at + DAY_MS);
  const owed = new Map<number, number>();
  for (const meeting of fixturesOf(state).filter(isMeeting)) {
    const dueAt = dueTimes(deadlineOf(state, meeting.id)).find((time) => isWithin(now, time, DAY_MS));
    if (dueAt && isPending(state, meeting) && !agreed.has(meeting.id))
      for (const player of [meeting.white, meeting.black])
        owed.set(player, Math.max(dueAt, owed.get(player) ?? 0));
  }
  for (const [player, dueAt] of owed)
    await call(entrantOf(state, player), { ...about, reason: 'deadlineNear', mark: String(dueAt) });
  return earliestAfter(now, [state.endsAt, ...state.deadlines.values()].flatMap(dueTimes));
}
