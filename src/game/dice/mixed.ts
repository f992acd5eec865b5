import { bySeat, SEATS, type Throw } from '../rules/index.js';
import { type ArchivedDice, archivedSetup } from './archived.js';
import { classic } from './classic.js';
import { type DiceScheme, NO_SOURCE } from './scheme.js';

/** Uniform as long as either input is, whatever the other player chose. */
export function mixThrows(white: Throw, black: Throw): Throw {
  return [((white[0] + black[0]) % 6) + 1, ((white[1] + black[1]) % 6) + 1];
}

/** Every throw, whoever makes it, takes the next one of both sequences. */
export const mixed: DiceScheme<ArchivedDice> = {
  ...archivedSetup('mixed'),
  isLoadable: false,

  nextThrow(state, _roller, secrets) {
    const { white, black } = bySeat((seat) => classic.nextThrow(state, seat, secrets));
    return white && black && mixThrows(white, black);
  },

  afterThrow(state) {
    return SEATS.reduce(classic.afterThrow, state);
  },

  hasThrowLeft(state) {
    return SEATS.every((seat) => classic.hasThrowLeft(state, seat));
  },

  sourceOf: ({ places }) => ({ ...NO_SOURCE, places: places ?? NO_SOURCE.places }),
};
