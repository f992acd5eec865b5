import { frozenOffsets } from '../game/dice/index.js';
import type { MatchState } from '../game/match/index.js';
import type { ChainedEvent } from '../game/protocol/index.js';
import type { BySeat } from '../game/rules/index.js';
import { type GameLine, gameLinesOf, makeGameLine, makeScore } from './game-line.js';
import type { ParseWarning } from './parse-warnings.js';
import { makeQuoted } from './quoting.js';
import { type MatchStory, storyOf } from './story.js';

export const LOG_VERSION = '1';

/** The header's tags, in the order in which they are written. */
export const LOG_TAGS = [
  'Match',
  'Variant',
  'Dice',
  'White',
  'Black',
  'Format',
  'Length',
  'Cube',
  'Games',
  'Result',
  'Aborted',
] as const;
export type LogTag = (typeof LOG_TAGS)[number];

/** These hold a person's own words. */
export const WORDED_TAGS: readonly LogTag[] = ['White', 'Black', 'Aborted'];

export interface LogGame {
  readonly game: number;
  readonly gameId: number | null;
  /** Null under `live`, and in a game that ended before the freeze. */
  readonly offsets: BySeat<number> | null;
  readonly entries: readonly GameLine[];
  readonly line?: number;
}

/** A match log, whether it was made from events or read from a text. */
export interface MatchLog {
  readonly tags: Partial<Record<LogTag, { readonly value: string; readonly line?: number }>>;
  readonly games: readonly LogGame[];
  readonly warnings: readonly ParseWarning[];
}

/** Only a log with a format version states where it ends, and so can be held to being whole. */
export function claimsToBeWhole(log: MatchLog): boolean {
  return log.tags.Format !== undefined;
}

export function makeResultTag({ score, outcome }: Pick<MatchState, 'score' | 'outcome'>): string {
  const points = makeScore(score.points);
  if (!outcome) return `${points}, unfinished`;
  return `${points}, ${outcome.winner ? `${outcome.winner} wins` : 'no winner'}, ${outcome.reason}`;
}

export function logOf({ state, games }: MatchStory): MatchLog {
  const { terms, abortReason } = state;
  return {
    tags: {
      Match: { value: String(terms.number) },
      Variant: { value: terms.variant },
      Dice: { value: terms.dice },
      White: { value: state.white.name },
      Black: { value: state.black?.name ?? '' },
      Format: { value: LOG_VERSION },
      Length: { value: String(terms.length) },
      Cube: { value: terms.cube ? 'on' : 'off' },
      Games: { value: String(games.length) },
      Result: { value: makeResultTag(state) },
      ...(abortReason !== null && { Aborted: { value: abortReason } }),
    },
    games: games.map((story, index) => ({
      game: story.game,
      gameId: story.gameId,
      offsets: frozenOffsets(story.dice),
      entries: gameLinesOf(story, games[index + 1]?.scoreBefore ?? state.score.points),
    })),
    warnings: [],
  };
}

export function makeTag(tag: LogTag, value: string): string {
  return `[${tag} ${makeQuoted(value)}]`;
}

export function makeGameTag({ game, gameId, offsets }: LogGame): string {
  const start = offsets ? ` Start dice: white(${offsets.white}) black(${offsets.black})` : '';
  return `[Game ${game} "ID: ${gameId}.${start}"]`;
}

/** `match.log`: the match as a text that a person can check against the archives by hand. */
export function makeMatchLog(events: readonly ChainedEvent[]): string {
  const { tags, games } = logOf(storyOf(events));
  const header = LOG_TAGS.flatMap((tag) => (tags[tag] ? [makeTag(tag, tags[tag].value)] : []));
  const blocks = [header, ...games.map((game) => [makeGameTag(game), ...game.entries.map(makeGameLine)])];
  return blocks.map((lines) => `${lines.join('\n')}\n`).join('\n');
}
