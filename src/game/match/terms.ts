import { schemeOf } from '../dice/index.js';
import type { ClockTerms, EventOf, MatchEvent } from '../protocol/index.js';
import { clockTerms } from './clock.js';
import type { Violation } from './judge.js';
import type { MatchState } from './state.js';

function violation(message: string, expected: string, actual: string): Violation {
  return { about: 'terms', message, expected, actual };
}

function describeClock({ delayMs, reserveMs }: ClockTerms): string {
  return `${delayMs} ms a turn, and ${reserveMs} ms in reserve`;
}

function guestViolation(rated: boolean | undefined, member: number | undefined): Violation | undefined {
  return rated && !member ? violation('A guest plays in a rated match.', 'a member', 'a guest') : undefined;
}

function creationViolation({ terms, rated, member }: EventOf<'match-created'>): Violation | undefined {
  const { clock, length, dice } = terms;
  if (clock) {
    const [due, given] = [describeClock(clockTerms(clock.preset, length)), describeClock(clock)];
    if (due !== given) return violation(`That is not the ${clock.preset} clock.`, due, given);
  }
  if (rated && (clock?.preset === 'none' || terms.timing?.pauseMs !== undefined))
    return violation('A rated match can be held up.', 'a clock that always runs', 'no clock, or pauses');
  if (rated && schemeOf(dice).isLoadable)
    return violation('A rated match has dice that a player can load.', 'dice of both players', dice);
  return guestViolation(rated, member);
}

/** What no server may offer, whatever the players asked for. */
export function termsViolation(state: MatchState | undefined, event: MatchEvent): Violation | undefined {
  if (event.type === 'match-created') return creationViolation(event);
  return event.type === 'player-joined' ? guestViolation(state?.rated, event.member) : undefined;
}
