// What keeps a drain from deciding a match of a tournament or a league.

import { type Act, type EventOf, TOURNAMENT_LIMITS } from '../../game/tournament/events.js';
import { deadlineOf } from '../../game/tournament/league.js';
import { Disallowed, type PendingEvents } from '../../game/tournament/pending-events.js';
import type { Tournament } from '../../game/tournament/state.js';
import { DAY_MS } from '../../platform/time-units.js';
import type { Drain } from '../db/generated/client.js';
import { COME_BACK_MS } from '../node/drains.js';
import type { Services } from '../services.js';

/** Players read these, as the reasons of acts. The first also marks the drains that have been made up for. */
const TIME_GIVEN_BACK = 'The site was closed for maintenance.';
const NOT_COME_BACK = 'A match was held up by maintenance of the site, and its players were not both back.';
/** What is left, at the least, to arrange a match whose deadline a drain has touched. */
const TIME_TO_ARRANGE_MS = DAY_MS;

/** One that has used up its acts, or whose deadline is a year off, goes on without. */
function tryAct(draft: PendingEvents, act: Act): void {
  try {
    draft.add(act);
  } catch (error) {
    if (!(error instanceof Disallowed)) throw error;
  }
}

/** Adds the length of drains that have ended to each deadline of a league that had not passed when they began. */
export function giveTimeBack(draft: PendingEvents, drains: readonly Drain[], now: number): void {
  const { terms, stage, isPaused, drawn, acts, deadlines, endsAt } = draft.state;
  if (!terms.league || stage !== 'running' || isPaused || !drawn) return;
  const given = acts.findLast(({ type, reason }) => type === 'prolonged' && reason === TIME_GIVEN_BACK);
  const owed = drains.flatMap(({ startedAt, endedAt }) =>
    endedAt !== null && endedAt > (given ?? drawn).at
      ? { from: Math.max(startedAt, drawn.at), to: endedAt }
      : [],
  );
  const [first] = owed;
  if (!first) return;
  const lostMs = owed.reduce((sum, { from, to }) => sum + to - from, 0);
  const single = [...deadlines].filter(([, deadline]) => deadline > endsAt);
  for (const [fixture, deadline] of [...single, [undefined, endsAt] as const]) {
    if (deadline <= first.from) continue;
    const until = Math.ceil(Math.max(deadline + lostMs, now + TIME_TO_ARRANGE_MS));
    tryAct(draft, { type: 'prolonged', ...(fixture && { fixture }), until, reason: TIME_GIVEN_BACK });
  }
}

/** From when a player has had no match to play, and no word from the organiser that the tournament goes on. */
function freeSince({ drawn, calls, acts }: Tournament, entrant: number): number {
  let since = (acts.findLast(({ type }) => type === 'resumed') ?? drawn)?.at ?? 0;
  for (const { called, decided } of calls.values())
    if (decided && (called.white === entrant || called.black === entrant))
      since = Math.max(since, decided.at);
  return since;
}

/**
 * Whether a player who has missed this call had waited for it through a long drain, as when their opponent's earlier
 * match was held up. They could not know when to be back, unless the match had a set time.
 */
export async function hasWaitedOutDrain(
  { drains }: Services,
  state: Tournament,
  { white, black, at, opensAt }: EventOf<'called'>,
  winner: number | null,
): Promise<boolean> {
  const { terms, drawn, acts } = state;
  const hasSetTime = !!terms.league || opensAt > at + terms.breakSeconds * 1000;
  // Without the pause, the match would be called and called off without end.
  if (hasSetTime || acts.length >= TOURNAMENT_LIMITS.acts) return false;
  const absent = [white, black].filter((entrant) => entrant !== winner);
  return (await drains.since(drawn?.at ?? 0)).some(({ startedAt, endedAt }) =>
    absent.some(
      (entrant) =>
        Math.min(endedAt ?? at, at) - Math.max(startedAt, freeSince(state, entrant)) >= COME_BACK_MS,
    ),
  );
}

/**
 * For a match that a drain held up, and that was then called off. A league's players arrange it again. Any other
 * tournament would call it again at once, to players who may have gone to bed, so it waits for its organiser.
 */
export function afterCallOff(
  draft: PendingEvents,
  fixture: string,
  hasOrganiser: boolean,
  now: number,
): void {
  const { state } = draft;
  if (!state.terms.league) {
    if (hasOrganiser) tryAct(draft, { type: 'paused', reason: NOT_COME_BACK });
  } else if (deadlineOf(state, fixture) <= now) {
    tryAct(draft, {
      type: 'prolonged',
      fixture,
      until: Math.ceil(now + TIME_TO_ARRANGE_MS),
      reason: NOT_COME_BACK,
    });
  }
}
