import type { BySeat, Seat, Throw } from '../rules/index.js';
import type { ArchivedDice } from './archived.js';
import { classic } from './classic.js';
import { type LiveDice, live } from './live.js';
import { mixed } from './mixed.js';
import type { DiceScheme, SchemeName, Secrets } from './scheme.js';
import { type SealedDice, sealed } from './sealed.js';
import { type SeededDice, seeded } from './seeded.js';

export type DiceState = ArchivedDice | SealedDice | LiveDice | SeededDice;

const SCHEME_BY_NAME: Record<SchemeName, DiceScheme<DiceState>> = { sealed, classic, mixed, live, seeded };

/** Give a scheme only its own states: `schemeOf(state.scheme)` always does. */
export function schemeOf(name: SchemeName): DiceScheme<DiceState> {
  return SCHEME_BY_NAME[name];
}

export function isArchived(state: DiceState): state is ArchivedDice {
  return 'archive' in state;
}

export function isSealed(state: DiceState): state is SealedDice {
  return 'opened' in state;
}

export function hasSeed(state: DiceState): state is SeededDice {
  return 'fingerprint' in state;
}

/** Null until they freeze, and in a scheme without offsets. */
export function frozenOffsets(state: DiceState): BySeat<number> | null {
  return isArchived(state) && state.places ? state.offsets : null;
}

/** The throws of these rollers in turn, each undefined where its secret is not at hand. */
export function nextThrows(
  state: DiceState,
  rollers: readonly Seat[],
  secrets: Secrets,
): (Throw | undefined)[] {
  const { nextThrow } = schemeOf(state.scheme);
  return rollers.map((roller, index) =>
    nextThrow(afterThrows(state, rollers.slice(0, index)), roller, secrets),
  );
}

export function afterThrows(state: DiceState, rollers: readonly Seat[]): DiceState {
  return rollers.reduce(schemeOf(state.scheme).afterThrow, state);
}

export function hasThrowsLeft(state: DiceState, rollers: readonly Seat[]): boolean {
  const { hasThrowLeft } = schemeOf(state.scheme);
  return rollers.every((roller, index) => hasThrowLeft(afterThrows(state, rollers.slice(0, index)), roller));
}
