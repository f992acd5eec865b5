import { SEATS, VARIANTS } from '../../../src/game/rules/index.js';
import { pick } from '../../support/mutations.js';
import { seededRandom } from '../../support/simulation.js';
import { LIES } from './liar.js';
import { MISDEEDS } from './misdeeds.js';
import { MISHAPS, MISHAPS_OF_TIME } from './mishaps.js';
import { schemeFor } from './schemes.js';

/** All that a seed decides before its match begins. `names` replaces the lies that it would choose. */
export function plotOf(seed, names = undefined) {
  const random = seededRandom(`plot ${seed}`);
  const some = (counts, make) => Array.from({ length: pick(random, counts) }, make);
  const dice = names?.some((name) => LIES[name].needsSealed) ? 'sealed' : schemeFor(seed);
  const isSealed = dice === 'sealed';
  // Early events come oftener, since most of what can go wrong with the dice does so in the set-up.
  const moment = () => 3 + Math.floor(random() ** 2 * (isSealed ? 36 : 28));

  const fitting = Object.keys(LIES).filter((name) => isSealed || !LIES[name].needsSealed);
  const chosen = some([0, 1, 1, 2, 2], () => pick(random, fitting));
  const lies = (names ?? chosen).map((name) => ({ name, at: moment() }));
  const isHonest = lies.length === 0;
  const victim = pick(random, SEATS);
  const mishaps = some(isHonest ? [2, 4, 6] : [0, 0, 1, 2], () => ({
    name: pick(random, Object.keys(isHonest ? { ...MISHAPS, ...MISHAPS_OF_TIME } : MISHAPS)),
    seat: isHonest ? pick(random, [victim, ...SEATS]) : victim,
    at: moment(),
  }));
  const variant = pick(random, ['backgammon', ...VARIANTS]);
  const misdeed =
    isSealed && random() < (isHonest ? 0.4 : 0.05) ? pick(random, Object.keys(MISDEEDS)) : undefined;
  const hasAccomplice =
    misdeed !== undefined ||
    lies.some(({ name }) => LIES[name].needsAccomplice) ||
    (!isHonest && random() < 0.25);
  return {
    seed,
    lies,
    mishaps,
    victim,
    hasAccomplice,
    /** What the victim's opponent does wrong, with or without the house. */
    misdeed,
    terms: {
      variant,
      length: 3,
      cube: variant === 'backgammon',
      dice,
    },
    /** Sealed dice open the draw during the countdown, if there is one. */
    startMs: pick(random, [0, 1000]),
    /** Otherwise the players came by a seat's link, and were shown nothing. */
    knowsTerms: random() < 0.7,
    store: random() < 0.04 ? 'files' : 'memory',
    /** How the match ends, if it lasts. */
    ending: pick(random, [
      'resignation',
      'resignation',
      'resignation',
      'abort',
      isHonest ? 'absence' : 'abort',
    ]),
  };
}
