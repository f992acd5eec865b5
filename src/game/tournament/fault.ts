// Which events a tournament may take. The server asks before it stores one, and the verifier afterwards.
import { stringify } from 'safe-stable-stringify';
import { lettersOf, nameKey } from '../protocol/name-key.js';
import { outdatedCalls, revise } from './apply.js';
import { commitmentTo, followsFrom } from './draw.js';
import { type EventOf, TOURNAMENT_LIMITS, type TournamentEvent } from './events.js';
import { deadlineOf, isPending } from './league.js';
import { meetingAt } from './round-robin.js';
import { dutyOf, mayCall } from './schedule.js';
import { seedsFor } from './seeds.js';
import { checkedIn, type Entrant, entrantOf, fork, isBeforeDraw, isOpen, type Tournament } from './state.js';

/** In English. The pages have each in Russian too. */
export const FAULTS = {
  'entries-closed': 'Entries are closed.',
  'entry-taken': 'That player, or one with a name like it, has already entered.',
  'members-only': 'Only members can play in a rated tournament.',
  full: `A tournament has at most ${TOURNAMENT_LIMITS.most} players.`,
  'no-entrant': 'That player is not in the tournament.',
  'not-a-guest': 'Only the place of a guest who has entered can be handed back.',
  'wrong-stage': 'That cannot be done at this stage of the tournament.',
  'too-few': `At least ${TOURNAMENT_LIMITS.fewest} players must have checked in.`,
  'wrong-secret': "The draw's secret number is not the one that the server sealed beforehand.",
  'wrong-draw': 'With this secret number and these players, the draw should have come out differently.',
  'wrong-pairing': 'By the draw and the results, this pairing should be a different one.',
  'wrong-standings': 'The standings do not agree with the results.',
  'not-called': 'That match has not been announced, or has no result yet.',
  'not-waiting': 'That match is being played, or is over.',
  'wrong-winner': 'The winner is not one of the two players.',
  'later-match-played': 'A later match that depends on this one has already begun.',
  'too-many-acts': `An organiser can step in at most ${TOURNAMENT_LIMITS.acts} times.`,
  'player-withdrawn':
    'One of the two players has withdrawn, so the match cannot be played again. Set its result instead.',
  'seeds-fixed': 'The seeds cannot be changed once check-in has opened.',
  'wrong-seeds': 'The seeds in the draw are not the ones that were announced.',
  'past-deadline': 'The deadline has passed. The organiser can set a later one.',
  'season-over': 'The last day of this league has passed before its draw. Create a new one.',
  'too-many-seedings': `The seeds can be named at most ${TOURNAMENT_LIMITS.seedings} times.`,
  'not-later': 'The new deadline must be in the future, and later than the present one.',
  'too-far': `The new deadline must be within ${TOURNAMENT_LIMITS.daysAhead} days from now.`,
  'others-absent': 'Somebody else would be left out of the draw too. Look at the list again.',
  'not-lapsed': 'By the terms of the league, this match cannot count as unplayed in this way, or not yet.',
} as const;
export type Fault = keyof typeof FAULTS;

const unless = (holds: unknown, fault: Fault): Fault | undefined => (holds ? undefined : fault);

/** Equal for names that look alike. A name without letters is like no other. */
const keyOfName = (name: string): string => nameKey(name) || name;

/** Each entry is compared with all before it, and a key takes a while to make. */
const keys = new WeakMap<Entrant, string>();

function keyOf(entrant: Entrant): string {
  const known = keys.get(entrant);
  if (known !== undefined) return known;
  const key = keyOfName(entrant.name);
  keys.set(entrant, key);
  return key;
}

/** The entrant who has this name, or one that looks like it. */
export function namesake({ entrants }: Tournament, name: string): Entrant | undefined {
  const key = keyOfName(name);
  return entrants.find((entrant) => !entrant.isOut && keyOf(entrant) === key);
}

/** The place that is kept for this member, or else the one with their name. */
export function placeFor(state: Tournament, name: string, member: number | undefined): Entrant | undefined {
  const kept = state.entrants.find((entrant) => !entrant.isOut && member && entrant.member === member);
  return kept ?? namesake(state, name);
}

function entryFault(state: Tournament, event: EventOf<'expected' | 'entered'>): Fault | undefined {
  if (!isBeforeDraw(state)) return 'entries-closed';
  const { member } = event;
  if (event.type === 'entered' && state.terms.rated && !member) return 'members-only';
  const present = state.entrants.filter(({ isOut }) => !isOut);
  const own = member && present.find((entrant) => entrant.member === member);
  if (own) {
    const isNameFree = (namesake(state, event.name) ?? own) === own;
    const takesIt = event.type === 'entered' && !own.hasEntered && own.number === event.entrant;
    return unless(takesIt && isNameFree, 'entry-taken');
  }
  // Stored records have entries that took a place on the list whose name differs in its marks alone.
  const place = present.find(
    ({ number, name }) =>
      number === event.entrant && lettersOf(name) !== '' && lettersOf(name) === lettersOf(event.name),
  );
  const listed = namesake(state, event.name) ?? place;
  if (listed)
    return event.type === 'entered' && !listed.hasEntered && !listed.member && listed.number === event.entrant
      ? undefined
      : 'entry-taken';
  if (event.entrant !== state.entrants.length + 1 && !state.entrants[event.entrant - 1]?.isOut)
    return 'no-entrant';
  return present.length < TOURNAMENT_LIMITS.most && event.entrant <= TOURNAMENT_LIMITS.entries
    ? undefined
    : 'full';
}

function drawFault(state: Tournament, drawn: EventOf<'drawn'>): Fault | undefined {
  const closed = checkedIn(state);
  if (state.stage !== 'check-in') return 'wrong-stage';
  if (closed.length < TOURNAMENT_LIMITS.fewest) return 'too-few';
  if (commitmentTo(drawn.secret) !== state.created.commitment) return 'wrong-secret';
  const seeds = seedsFor(state, closed);
  if (seeds.join() !== (drawn.seeds ?? []).join() || drawn.seeds?.length === 0) return 'wrong-seeds';
  if (state.terms.league && drawn.at >= state.endsAt) return 'season-over';
  const needsVersion = seeds.length > 0 || state.terms.league;
  const isWhole = drawn.version ? drawn.seed : !needsVersion;
  return unless(isWhole && followsFrom(drawn, closed), 'wrong-draw');
}

function seedingFault(state: Tournament, { order }: EventOf<'seeded'>): Fault | undefined {
  if (state.stage !== 'entries') return 'seeds-fixed';
  if (state.named.times >= TOURNAMENT_LIMITS.seedings) return 'too-many-seedings';
  return unless(
    new Set(order).size === order.length && order.every((one) => isInPlay(state, one)),
    'no-entrant',
  );
}

function lapseFault(state: Tournament, { fixture, winner, at }: EventOf<'lapsed'>): Fault | undefined {
  const { terms, stage, isPaused } = state;
  const meeting = meetingAt(state, fixture);
  if (!terms.league || stage !== 'running' || isPaused || !meeting) return 'not-lapsed';
  const winners = terms.league.unplayed === 'tried-wins' ? [meeting.white, meeting.black, null] : [null];
  return unless(
    isPending(state, meeting) && at >= deadlineOf(state, fixture) && winners.includes(winner),
    'not-lapsed',
  );
}

function prolongingFault(state: Tournament, { fixture, until, at }: EventOf<'prolonged'>): Fault | undefined {
  if (!state.terms.league || (state.stage !== 'running' && state.stage !== 'finished')) return 'wrong-stage';
  if (fixture && !meetingAt(state, fixture)) return 'not-called';
  return unless(until > Math.max(at, deadlineOf(state, fixture)), 'not-later');
}

/** Those of a fixture that has been called, or of any match of a league. */
export function playersOf(state: Tournament, fixture: string): number[] {
  const pair = state.terms.league ? meetingAt(state, fixture) : state.calls.get(fixture)?.called;
  return pair ? [pair.white, pair.black] : [];
}

function revisionFault(state: Tournament, act: EventOf<'replayed' | 'overruled'>): Fault | undefined {
  if (state.stage !== 'running' && state.stage !== 'finished') return 'wrong-stage';
  const [call, players] = [state.calls.get(act.fixture), playersOf(state, act.fixture)];
  const hasResult = call ? !isOpen(call) : state.rulings.has(act.fixture);
  if (players.length === 0 || (act.type === 'replayed' && !hasResult)) return 'not-called';
  if (act.type === 'overruled' && ![...players, null].includes(act.winner)) return 'wrong-winner';
  if (state.terms.format !== 'knockout') return undefined;
  const revised = fork(state);
  revise(revised, act);
  return outdatedCalls(revised).some(({ decided }) => decided?.match) ? 'later-match-played' : undefined;
}

export function isInPlay(state: Tournament, number: number): boolean {
  const entrant = state.entrants[number - 1];
  return (
    entrant !== undefined &&
    !entrant.isOut &&
    (isBeforeDraw(state) || (state.stage === 'running' && !!state.drawn?.order.includes(number)))
  );
}

/** A call is taken back only for a cause that is in the record. */
export function mayUncall(state: Tournament, fixture: string): boolean {
  const call = state.calls.get(fixture);
  const isOut = (entrant: number): boolean => !isInPlay(state, entrant);
  return !!call && isOpen(call) && (state.isPaused || [call.called.white, call.called.black].some(isOut));
}

/** What a server no longer stores, though records of earlier releases may hold it. */
export function refusalOf(state: Tournament, event: TournamentEvent): Fault | undefined {
  // A deadline cannot be brought forward again, so a mistyped year would keep the league open for good.
  if (event.type === 'prolonged')
    return unless(event.until <= event.at + TOURNAMENT_LIMITS.daysAhead * 24 * 3600_000, 'too-far');
  if (event.type !== 'replayed') return undefined;
  const players = playersOf(state, event.fixture);
  if (players.some((entrant) => entrantOf(state, entrant).isOut)) return 'player-withdrawn';
  return unless(!state.terms.league || event.at < deadlineOf(state, event.fixture), 'past-deadline');
}

export function faultOf(state: Tournament, event: TournamentEvent): Fault | undefined {
  const { stage, calls, entrants } = state;
  if ('reason' in event && state.acts.length >= TOURNAMENT_LIMITS.acts) return 'too-many-acts';
  switch (event.type) {
    case 'created':
      return 'wrong-stage';
    case 'expected':
    case 'entered':
      return entryFault(state, event);
    case 'left':
    case 'removed':
      return unless(isInPlay(state, event.entrant), 'no-entrant');
    case 'handed-back': {
      const entrant = entrants[event.entrant - 1];
      return (
        unless(isInPlay(state, event.entrant), 'no-entrant') ??
        unless(entrant?.hasEntered && !entrant.member, 'not-a-guest')
      );
    }
    case 'seeded':
      return seedingFault(state, event);
    case 'check-in-opened':
      return unless(stage === 'entries', 'wrong-stage');
    case 'checked-in': {
      const entrant = entrants[event.entrant - 1];
      return (
        unless(stage === 'check-in', 'wrong-stage') ??
        unless(entrant?.hasEntered && !entrant.isOut && !entrant.randomness, 'no-entrant')
      );
    }
    case 'drawn':
      return drawFault(state, event);
    case 'round-paired': {
      const duty = dutyOf(state);
      return unless(
        duty?.type === event.type && stringify(duty.pairs) === stringify(event.pairs),
        'wrong-pairing',
      );
    }
    case 'finished': {
      const duty = dutyOf(state);
      return unless(
        duty?.type === event.type && stringify(duty.standings) === stringify(event.standings),
        'wrong-standings',
      );
    }
    case 'called':
      return unless(mayCall(state, event), 'wrong-pairing');
    case 'uncalled':
      return unless(mayUncall(state, event.fixture), 'not-waiting');
    case 'extended':
      return unless(isOpen(calls.get(event.fixture)), 'not-waiting');
    case 'prolonged':
      return prolongingFault(state, event);
    case 'lapsed':
      return lapseFault(state, event);
    case 'decided': {
      const call = calls.get(event.fixture);
      return (
        unless(isOpen(call), 'not-called') ??
        unless([call?.called.white, call?.called.black, null].includes(event.winner), 'wrong-winner')
      );
    }
    case 'replayed':
    case 'overruled':
      return revisionFault(state, event);
    case 'paused':
    case 'resumed':
      return unless(stage === 'running' && state.isPaused === (event.type === 'resumed'), 'wrong-stage');
    case 'cancelled':
      return unless(stage !== 'finished' && stage !== 'cancelled', 'wrong-stage');
  }
}
