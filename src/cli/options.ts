import { InvalidArgumentError, Option } from 'commander';
import { ONLINE_SCHEMES } from '../game/dice/index.js';
import { LIMITS } from '../game/protocol/index.js';
import { VARIANTS } from '../game/rules/index.js';

export function parseServerUrl(text: string): string {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new InvalidArgumentError('Expected an address such as http://127.0.0.1:3000.');
  return url.origin;
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${least} to ${most}.`);
  };
}

export const variantOption = (): Option =>
  new Option('--variant <variant>', 'the game').choices(VARIANTS).default('backgammon');
export const diceOption = (): Option =>
  new Option('--dice <scheme>', 'the dice scheme').choices(ONLINE_SCHEMES);
export const lengthOption = (): Option =>
  new Option('--length <points>', 'points needed to win')
    .argParser(wholeNumber(1, LIMITS.matchLength))
    .default(3);
