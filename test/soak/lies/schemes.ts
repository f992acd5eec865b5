import { ONLINE_SCHEMES } from '../../../src/game/dice/index.js';

const OTHERS = ONLINE_SCHEMES.filter((scheme) => scheme !== 'sealed');

/** Odd numbers have the default, and even ones the other schemes in turn. */
export const schemeFor = (number) => (number % 2 ? 'sealed' : OTHERS[(number / 2) % OTHERS.length]);
