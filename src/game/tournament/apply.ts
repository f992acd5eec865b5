import { type EventOf, isAct, type TournamentEvent } from './events.js';
import { fixturesOf } from './schedule.js';
import { type Call, type Entrant, entrantOf, type Tournament } from './state.js';

/** Endings that are neither player's doing. The match is called again. */
export const VOID: readonly EventOf<'decided'>['how'][] = ['aborted', 'expired', 'cancelled'];

/** The calls of a knockout whose players have changed, because an earlier result has. */
export function outdatedCalls(state: Tournament): Call[] {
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
  if (act.type === 'replayed') state.calls.delete(act.fixture);
  else changeCall(state, act.fixture, () => ({ overruled: act }));
}

/** Takes in an event that `faultOf` allows. */
export function apply(state: Tournament, event: TournamentEvent): void {
  state.last = event;
  if (isAct(event)) state.acts.push(event);
  switch (event.type) {
    case 'expected':
    case 'entered': {
      const { entrant: number, name } = event;
      const player = event.type === 'entered' ? { bot: event.bot, member: event.member } : { bot: false };
      state.entrants[number - 1] = {
        number,
        name,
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
    case 'check-in-opened':
      state.stage = 'check-in';
      return;
    case 'checked-in':
      changeEntrant(state, event.entrant, { randomness: event.randomness });
      return;
    case 'drawn':
      Object.assign(state, { stage: 'running', drawn: event });
      return;
    case 'round-paired':
      state.rounds.push(event.pairs);
      return;
    case 'called':
      state.calls.set(event.fixture, {
        called: event,
        deadline: event.opensAt + state.terms.waitMinutes * 60_000,
      });
      return;
    case 'uncalled':
      state.calls.delete(event.fixture);
      return;
    case 'extended':
      changeCall(state, event.fixture, ({ deadline }) => ({ deadline: deadline + event.minutes * 60_000 }));
      return;
    case 'decided':
      if (VOID.includes(event.how)) state.calls.delete(event.fixture);
      else changeCall(state, event.fixture, () => ({ decided: event }));
      return;
    case 'replayed':
    case 'overruled':
      revise(state, event);
      for (const { called } of outdatedCalls(state)) state.calls.delete(called.fixture);
      state.stage = 'running';
      return;
    case 'paused':
    case 'resumed':
      state.isPaused = event.type === 'paused';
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
