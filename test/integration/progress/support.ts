import { PROGRESS_VERSION } from '../../../src/api/progress.js';
import { readEvents } from '../../../src/engine/review/read/own-formats.js';
import { idOf, pack } from '../../../src/web/progress/packed-match.js';
import { Simulation } from '../../support/simulation.js';

/** A whole match of random moves. */
export async function playedMatch(seed, terms = {}) {
  return readEvents((await new Simulation({ seed, length: 1, ...terms }).playOut()).events);
}

export function entryOf(match, kept = {}) {
  return {
    version: PROGRESS_VERSION,
    id: idOf(match),
    life: 0,
    kept: {
      playedAt: 1_700_000_000_000,
      player: 'white',
      revision: 1,
      match: pack(match),
      attempts: [],
      ...kept,
    },
  };
}
