import { type EventOf, isAct, type TournamentEvent } from './events.js';
import { ABSENCES } from './fixture.js';
import { deadlineOf, divide } from './league.js';
import { fixturesOf } from './schedule.js';
import { type Call, type Entrant, entrantOf, roundOf, type Tournament } from './state.js';

/** Endings that are neither player's doing. The match is called again. */
export const VOID: readonly EventOf<'decided'>['how'][] = ['aborted', 'expired', 'cancelled'];

/** In a league, one who misses an appointment has not lost the match by that. */
export function isMissed({ terms }: Tournament, { how }: EventOf<'decided'>): boolean {
  return !!terms.league && ABSENCES.includes(how);
}

/** The calls of a knockout whose players have changed, because an earlier result has. */
export function outdatedCalls(state: Tournament): Call[] {
  if (state.terms.format !== 'knockout') return [];
  return fixturesOf(state).flatMap(({ id, white, black }) => {
    const call = state.calls.get(id);
    return call && (call.called.white !== white || call.called.black !== black) ? call : [];
  });
}

function changeEntrant(state: Tournament, number: number, change: Partial<Entrant>): void {
  state.entrants[number - 1] = { ...entrantOf(state, number), ...change };
}

function changeCall({ calls }: Tournament, fixture: string, change: (call: Call) => Partial<Call>): void {
  const call = calls.get(fixture);
  if (call) calls.set(fixture, { ...call, ...change(call) });
}

/** The result alone, without what then becomes of later rounds. */
export function revise(state: Tournament, act: EventOf<'replayed' | 'overruled'>): void {
  const { calls, rulings, positions } = state;
  const { fixture } = act;
  if (act.type === 'overruled') {
    if (calls.has(fixture)) changeCall(state, fixture, () => ({ overruled: act }));
    else rulings.set(fixture, act);
    return;
  }
  const called = calls.get(fixture)?.called;
  for (const entrant of called ? [called.white, called.black] : []) {
    const position = positions.get(entrant);
    if (position) positions.set(entrant, { ...position, round: Math.min(position.round, roundOf(fixture)) });
  }
  calls.delete(fixture);
  rulings.delete(fixture);
}

function takeCall(state: Tournament, called: EventOf<'called'>): void {
  const { fixture, white, black, opensAt } = called;
  const deadline = Math.max(opensAt + state.terms.waitMinutes * 60_000, state.extensions.get(fixture) ?? 0);
  state.calls.set(fixture, { called, deadline });
  for (const entrant of [white, black]) state.positions.set(entrant, { fixture, round: roundOf(fixture) });
}

function extend(state: Tournament, { fixture, minutes, until }: EventOf<'extended'>): void {
  const deadline = until ?? (state.calls.get(fixture)?.deadline ?? 0) + minutes * 60_000;
  changeCall(state, fixture, () => ({ deadline }));
  state.extensions.set(fixture, deadline);
}

function decide(state: Tournament, decided: EventOf<'decided'>): void {
  const { fixture, how } = decided;
  const [isVoid, wasMissed] = [VOID.includes(how), isMissed(state, decided)];
  if (!isVoid) state.extensions.delete(fixture);
  if (wasMissed) state.missed.set(fixture, [...(state.missed.get(fixture) ?? []), decided]);
  if (isVoid || wasMissed) state.calls.delete(fixture);
  else changeCall(state, fixture, () => ({ decided }));
}

/** Matches that had lapsed can be played after all. */
function prolong(state: Tournament, { fixture, until, at }: EventOf<'prolonged'>): void {
  if (fixture) state.deadlines.set(fixture, until);
  else state.endsAt = until;
  for (const id of fixture ? [fixture] : state.rulings.keys())
    if (state.rulings.get(id)?.type === 'lapsed' && deadlineOf(state, id) > at) state.rulings.delete(id);
  state.stage = 'running';
}

/** A league gets back the time for which it was paused. */
function resume(state: Tournament, at: number): void {
  const later = (deadline: number): number =>
    deadline + (deadline > state.pausedAt ? at - state.pausedAt : 0);
  state.isPaused = false;
  state.endsAt = later(state.endsAt);
  for (const [fixture, deadline] of state.deadlines) state.deadlines.set(fixture, later(deadline));
}

/** Takes in an event that `faultOf` allows. */
export function apply(state: Tournament, event: TournamentEvent): void {
  state.last = event;
  if (isAct(event)) state.acts.push(event);
  switch (event.type) {
    case 'expected':
    case 'entered': {
      const { entrant: number, name, member } = event;
      const player = event.type === 'entered' ? { bot: event.bot, rating: event.rating } : { bot: false };
      state.entrants[number - 1] = {
        number,
        name,
        member,
        ...player,
        hasEntered: event.type === 'entered',
        isOut: false,
      };
      return;
    }
    case 'left':
    case 'removed':
      changeEntrant(state, event.entrant, { isOut: true, leftAt: event.seq });
      return;
    case 'seeded':
      state.named = { order: event.order, times: state.named.times + 1 };
      return;
    case 'check-in-opened':
      state.stage = 'check-in';
      return;
    case 'checked-in':
      changeEntrant(state, event.entrant, { randomness: event.randomness });
      return;
    case 'drawn':
      Object.assign(state, {
        stage: 'running',
        drawn: event,
        divisions: divide(event.order, state.terms.league),
      });
      return;
    case 'round-paired':
      state.rounds.push(event.pairs);
      return;
    case 'called':
      takeCall(state, event);
      return;
    case 'uncalled':
      state.calls.delete(event.fixture);
      return;
    case 'extended':
      extend(state, event);
      return;
    case 'prolonged':
      prolong(state, event);
      return;
    case 'decided':
      decide(state, event);
      return;
    case 'lapsed':
      state.rulings.set(event.fixture, event);
      return;
    case 'replayed':
    case 'overruled':
      revise(state, event);
      state.extensions.delete(event.fixture);
      for (const { called } of outdatedCalls(state)) {
        state.calls.delete(called.fixture);
        state.extensions.delete(called.fixture);
      }
      state.stage = 'running';
      return;
    case 'paused':
      Object.assign(state, { isPaused: true, pausedAt: event.at });
      return;
    case 'resumed':
      resume(state, event.at);
      return;
    case 'finished':
    case 'cancelled':
      state.stage = event.type;
      return;
    case 'created':
    case 'handed-back':
      return;
  }
}
