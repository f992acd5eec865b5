import type { ClockTerms, Timing } from '../../../game/protocol/index.js';
import { DAY_MS } from '../../../platform/time-units.js';
import type { Config } from '../../config.js';
import type { NewMatch } from './open-match.js';

const PAUSE_MS = 7 * DAY_MS;
const LONGEST_LIFE_MS = 365 * DAY_MS;
/** Several times the turns of the longest real game. */
const TURNS_IN_GAME = 500;

const ms = (seconds: number): number => Math.round(seconds * 1000);

export function waitForOpponentMs(config: Config, isListed: boolean): number {
  return ms(isListed ? config.LISTED_SECONDS : config.INVITE_SECONDS);
}

/** The waits of a new match. Unless the operator limits it, its life is more than two players can use up by stalling. */
export function timingOf(config: Config, match: NewMatch, clock: ClockTerms): Timing {
  const joinMs = waitForOpponentMs(config, match.listed);
  const setupMs = clock.preset === 'none' ? clock.delayMs : ms(config.SETUP_SECONDS);
  const offsetMs = ms(config.OFFSET_SECONDS);
  const startMs = ms(config.START_SECONDS);
  // Those who were seated together are there already.
  const meetMs = match.isFriendly && !match.black ? joinMs : undefined;
  const longestGame = 2 * setupMs + offsetMs + startMs + TURNS_IN_GAME * clock.delayMs;
  const longestMatch = (2 * match.length - 1) * longestGame + 2 * clock.reserveMs;
  const usualLife = Math.min(Math.max(DAY_MS, longestMatch), LONGEST_LIFE_MS) + 2 * (meetMs ?? 0);
  const lifetimeMs = config.MATCH_SECONDS === undefined ? usualLife : ms(config.MATCH_SECONDS);
  return {
    ...{ joinMs, setupMs, offsetMs, startMs, lifetimeMs },
    ...(meetMs !== undefined && { meetMs }),
    ...(match.isFriendly && { pauseMs: PAUSE_MS }),
  };
}
