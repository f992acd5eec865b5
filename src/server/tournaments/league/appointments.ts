// What the passing of time does in a league: it calls the matches that were agreed, and lets the others lapse.
import { whoTried } from '../../../game/tournament/arrangement.js';
import type { Meeting } from '../../../game/tournament/fixture.js';
import { areFree, deadlineOf, isPending } from '../../../game/tournament/league.js';
import type { PendingEvents } from '../../../game/tournament/pending-events.js';
import { meetingAt } from '../../../game/tournament/round-robin.js';
import { fixturesOf } from '../../../game/tournament/schedule.js';
import type { Tournament } from '../../../game/tournament/state.js';
import { randomToken } from '../../keys/secrets.js';
import type { Diary } from './diary.js';

/** So that a long league's last day is stored in several short transactions. */
const LAPSED_AT_ONCE = 500;

export function waitMsOf({ terms }: Tournament): number {
  return terms.waitMinutes * 60_000;
}

/** Those of matches that are still to be called, earliest first. */
export function appointmentsIn(state: Tournament, diary: Diary): { meeting: Meeting; agreedAt: number }[] {
  return diary.appointments
    .flatMap(([fixture, agreedAt]) => {
      const meeting = meetingAt(state, fixture);
      return meeting && isPending(state, meeting) ? { meeting, agreedAt } : [];
    })
    .sort((one, other) => one.agreedAt - other.agreedAt);
}

export function callMatch(draft: PendingEvents, diary: Diary, meeting: Meeting, now: number): void {
  const { id: fixture, white, black } = meeting;
  draft.add({ type: 'called', fixture, white, black, pairing: randomToken(16), opensAt: now });
  diary.add(fixture, { type: 'called', at: now });
}

/** A match whose appointment still waits for its players to be free is not among them. */
function overdue(state: Tournament, diary: Diary, now: number): string[] {
  if (state.isPaused || now < state.endsAt) return [];
  const awaited = new Set(appointmentsIn(state, diary).map(({ meeting }) => meeting.id));
  return fixturesOf(state)
    .filter((one) => isPending(state, one) && now >= deadlineOf(state, one.id) && !awaited.has(one.id))
    .map(({ id }) => id);
}

/** Nothing lapses during a drain. */
export async function keepAppointments(
  draft: PendingEvents,
  diary: Diary,
  now: number,
  isDraining: boolean,
): Promise<void> {
  const { state } = draft;
  const { league } = state.terms;
  if (!league || state.stage !== 'running') return;
  for (const { meeting, agreedAt } of appointmentsIn(state, diary)) {
    // After a pause, an outage or a long match, nobody can be expected to be there still.
    if (now >= agreedAt + waitMsOf(state)) diary.add(meeting.id, { type: 'passed', at: now });
    else if (now >= agreedAt && !state.isPaused && areFree(state, meeting))
      callMatch(draft, diary, meeting, now);
  }
  const lapsing = isDraining ? [] : overdue(state, diary, now).slice(0, LAPSED_AT_ONCE);
  if (lapsing.length > 0) await diary.open(lapsing);
  for (const fixture of lapsing) {
    const tried = whoTried(diary.stepsOf(fixture), state.missed.get(fixture) ?? []);
    draft.add({ type: 'lapsed', fixture, winner: league.unplayed === 'tried-wins' ? tried : null });
  }
}

/** When `keepAppointments` next has something to do, unless a result or the end of a drain comes first. */
export function nextDueIn(
  state: Tournament,
  diary: Diary,
  now: number,
  isDraining: boolean,
): number | undefined {
  if (!state.terms.league || state.stage !== 'running') return undefined;
  if (!isDraining && overdue(state, diary, now).length > 0) return now + 1;
  const times = [
    ...appointmentsIn(state, diary).flatMap(({ agreedAt }) => [agreedAt, agreedAt + waitMsOf(state)]),
    ...(state.isPaused ? [] : [state.endsAt, ...state.deadlines.values()]),
  ].filter((time) => time > now);
  return times.length > 0 ? Math.min(...times) : undefined;
}
