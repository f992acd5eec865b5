import { withSeat } from '../rules/index.js';
import { type ArchivedDice, archivedSetup } from './archived.js';
import { type DiceScheme, NO_SOURCE } from './scheme.js';
import { SEQUENCE_LENGTH, throwAt } from './sequence.js';

/** Each player rolls from their own sequence. */
export const classic: DiceScheme<ArchivedDice> = {
  ...archivedSetup('classic'),
  isLoadable: true,

  nextThrow({ places }, roller, { sequences, packed }) {
    const sequence = (sequences ?? packed)?.[roller];
    return places && sequence ? throwAt(sequence, places[roller]) : undefined;
  },

  afterThrow(state, roller) {
    const { places } = state;
    return { ...state, places: places && withSeat(places, roller, places[roller] + 1) };
  },

  hasThrowLeft({ places }, roller) {
    return places !== null && places[roller] <= SEQUENCE_LENGTH;
  },

  sourceOf({ places }, roller) {
    return { ...NO_SOURCE, places: withSeat(NO_SOURCE.places, roller, places?.[roller] ?? null) };
  },
};
