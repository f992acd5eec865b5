import { InvalidArgumentError, Option } from 'commander';
import { ONLINE_SCHEMES } from '../game/dice/index.js';
import { LIMITS, matchLengthSchema } from '../game/protocol/index.js';
import { VARIANTS } from '../game/rules/index.js';

export function parseServerUrl(text: string): string {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new InvalidArgumentError('Expected an address such as http://127.0.0.1:3000.');
  return url.origin;
}

function parseLength(text: string): number {
  const { data } = matchLengthSchema.safeParse(Number(text));
  if (!data) throw new InvalidArgumentError(`Expected a whole number from 1 to ${LIMITS.matchLength}.`);
  return data;
}

export const variantOption = (): Option =>
  new Option('--variant <variant>', 'the game').choices(VARIANTS).default('backgammon');
export const diceOption = (): Option =>
  new Option('--dice <scheme>', 'the dice scheme').choices(ONLINE_SCHEMES);
export const lengthOption = (): Option =>
  new Option('--length <points>', 'points needed to win').argParser(parseLength).default(3);
