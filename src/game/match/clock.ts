import type { ClockPreset, ClockTerms } from '../protocol/index.js';
import { type BySeat, bySeat, type Seat, withSeat } from '../rules/index.js';

const PRESET_SECONDS: Record<ClockPreset, { delay: number; reservePerPoint: number }> = {
  fast: { delay: 8, reservePerPoint: 30 },
  standard: { delay: 12, reservePerPoint: 120 },
  relaxed: { delay: 30, reservePerPoint: 300 },
  // Nobody is hurried, and a match that is abandoned still ends: a week for each turn.
  none: { delay: 7 * 24 * 3600, reservePerPoint: 0 },
};

export function clockTerms(preset: ClockPreset, matchLength: number): ClockTerms {
  const { delay, reservePerPoint } = PRESET_SECONDS[preset];
  return { preset, delayMs: delay * 1000, reserveMs: reservePerPoint * matchLength * 1000 };
}

/** Milliseconds that a player has left. The delay is spent first, and comes back each turn. */
export interface TimeLeft {
  readonly delay: number;
  readonly reserve: number;
}

export type Clocks = BySeat<TimeLeft>;

export function startClocks({ delayMs, reserveMs }: ClockTerms): Clocks {
  return bySeat(() => ({ delay: delayMs, reserve: reserveMs }));
}

export function charge(clocks: Clocks, seat: Seat, elapsed: number): Clocks {
  const { delay, reserve } = clocks[seat];
  const overDelay = Math.max(0, elapsed - delay);
  return withSeat(clocks, seat, {
    delay: Math.max(0, delay - elapsed),
    reserve: Math.max(0, reserve - overDelay),
  });
}

export function renewDelay(clocks: Clocks, seat: Seat, { delayMs }: ClockTerms): Clocks {
  return withSeat(clocks, seat, { delay: delayMs, reserve: clocks[seat].reserve });
}
