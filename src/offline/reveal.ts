import { bytesToHex } from '@noble/hashes/utils.js';
import { makeJournal } from '../formats/journal.js';
import { type GameStory, storyOf } from '../formats/story.js';
import { type SeededDice, seededKey, seededRoll, sha256Hex } from '../game/dice/index.js';
import type { Seat, Throw } from '../game/rules/index.js';
import type { OfflineMatch } from './match.js';

export interface ReplayedRoll {
  readonly n: number;
  /** Null in the draw. */
  readonly seat: Seat | null;
  readonly played: Throw;
  readonly fromSeed: Throw;
}

/** A finished game's seed, and all that follows from it, computed afresh. */
export interface Reveal {
  readonly seed: string;
  readonly hashOfSeed: string;
  readonly rolls: readonly ReplayedRoll[];
  readonly journal: string;
}

export function seededDiceOf({ dice }: GameStory): SeededDice {
  if (dice.scheme !== 'seeded') throw new RangeError(`A game on ${dice.scheme} dice has no seed.`);
  return dice;
}

/** Backgammon's opening turn is no roll of its own: it is played with the dice of the draw. */
export function rollsOf({ draw, actions }: GameStory): Pick<ReplayedRoll, 'seat' | 'played'>[] {
  return [
    ...draw.flatMap(({ throws }) => throws.map((played) => ({ seat: null, played }))),
    ...actions.flatMap((action) =>
      action.type === 'turn' && action.source ? [{ seat: action.seat, played: action.dice }] : [],
    ),
  ];
}

/** Undefined for as long as the game runs. */
export function revealOf({ state, seeds, helped }: OfflineMatch, game: GameStory): Reveal | undefined {
  const seed = seeds[game.game - 1];
  if (!seed || (game.game === state.game && state.stage !== 'ended')) return undefined;
  const key = seededKey(seed, seededDiceOf(game).text);
  return {
    seed: bytesToHex(seed),
    hashOfSeed: sha256Hex(seed),
    rolls: rollsOf(game).map((roll, index) => ({
      ...roll,
      n: index + 1,
      fromSeed: seededRoll(key, index + 1),
    })),
    journal: makeJournal(game, seed, helped.includes(game.game)),
  };
}

/** The journals of all the finished games, in order. A game that was given up before its draw has nothing to check. */
export function journalOf(match: OfflineMatch): string {
  const begun = storyOf(match.events).games.filter(({ draw }) => draw.length > 0);
  return begun.flatMap((game) => revealOf(match, game)?.journal ?? []).join('\n');
}
