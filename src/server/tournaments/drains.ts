// What keeps a drain from deciding a match of a tournament or a league.

import { type Act, type EventOf, TOURNAMENT_LIMITS } from '../../game/tournament/events.js';
import { deadlineOf } from '../../game/tournament/league.js';
import { Disallowed, type PendingEvents } from '../../game/tournament/pending-events.js';
import type { Tournament } from '../../game/tournament/state.js';
import { DAY_MS } from '../../platform/time-units.js';
import type { Drain } from '../db/generated/client.js';
import { COME_BACK_MS, isOpenEnded } from '../node/drains.js';
import type { Services } from '../services.js';

/** Players read these, as the reasons of acts. */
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

/** How much of the time between `from` and `to` the drains took. */
function drainedMs(drains: readonly Drain[], from: number, to: number): number {
  return drains.reduce(
    (sum, { startedAt, endedAt }) =>
      sum + Math.max(0, Math.min(endedAt ?? to, to) - Math.max(startedAt, from)),
    0,
  );
}

/** The same, without the pauses, for which a league has already got its time back. */
function lostMs({ acts }: Tournament, drains: readonly Drain[], from: number, to: number): number {
  let [lost, runsFrom] = [0, from];
  for (const { type, at } of acts) {
    if (type === 'paused') lost += drainedMs(drains, runsFrom, Math.min(at, to));
    if (type === 'resumed') runsFrom = Math.max(from, at);
  }
  return lost + drainedMs(drains, runsFrom, to);
}

/** Puts each deadline of a league off by what drains have taken since it was set, unless it had passed before them. */
export function giveTimeBack(draft: PendingEvents, drains: readonly Drain[], now: number): void {
  const { state } = draft;
  const { terms, stage, isPaused, drawn, acts, deadlines, endsAt } = state;
  if (!terms.league || stage !== 'running' || isPaused || !drawn) return;
  const ended = drains.filter((drain) => !isOpenEnded(drain));
  if (ended.length === 0) return;
  const single = [...deadlines].filter(([, deadline]) => deadline > endsAt);
  for (const [fixture, deadline] of [...single, [undefined, endsAt] as const]) {
    const { at: setAt } =
      acts.findLast((act) => act.type === 'prolonged' && act.fixture === fixture) ?? drawn;
    if (lostMs(state, ended, setAt, deadline) === 0) continue;
    const until = Math.ceil(
      Math.max(deadline + lostMs(state, ended, setAt, Infinity), now + TIME_TO_ARRANGE_MS),
    );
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
 * Whether a player who has missed this call had waited for it through long drains, as when their opponent's earlier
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
  const spans = await drains.since(drawn?.at ?? 0);
  return absent.some((entrant) => drainedMs(spans, freeSince(state, entrant), at) >= COME_BACK_MS);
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
