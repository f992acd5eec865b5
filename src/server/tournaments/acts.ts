import { refused } from '../../game/protocol/index.js';
import type { Act } from '../../game/tournament/events.js';
import { Disallowed } from '../../game/tournament/pending-events.js';
import type { Tournament } from '../../game/tournament/state.js';
import type { Services } from '../services.js';
import type { Planner } from './director.js';
import { liveCalls } from './view.js';

/** An extension that names no new deadline is taken for a repeat if its twin is this recent. */
const REPEAT_MS = 60_000;

function isRepeat({ acts }: Tournament, act: Act, now: number): boolean {
  if (act.type !== 'extended' && act.type !== 'prolonged') return false;
  return acts.some((earlier) => {
    if (earlier.type !== act.type || earlier.fixture !== act.fixture) return false;
    if (act.until !== undefined) return earlier.until === act.until;
    const isTwin = 'minutes' in earlier && 'minutes' in act && earlier.minutes === act.minutes;
    return isTwin && earlier.reason === act.reason && now < earlier.at + REPEAT_MS;
  });
}

/** Enters an organiser's act. An extension counts from the deadline that is shown, and only once. */
export function acting(services: Services, act: Act): Planner {
  return async (draft) => {
    const { state } = draft;
    if (isRepeat(state, act, services.clock.now())) return undefined;
    if (act.type !== 'extended') return void draft.add(act);
    const call = state.calls.get(act.fixture);
    if (!call) throw new Disallowed('not-waiting');
    const shown = ((await liveCalls(services, state)).get(call.called.pairing) ?? call).deadline;
    const latest = shown + act.minutes * 60_000;
    const { until = latest } = act;
    if (until <= shown) throw new Disallowed('not-later');
    if (until > latest)
      throw refused('malformed', '"until" is more than "minutes" after the present deadline.');
    return void draft.add({ ...act, until });
  };
}
