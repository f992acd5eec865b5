import { bytesToHex } from '@noble/hashes/utils.js';
import { hasSeed, makeThrow } from '../game/dice/index.js';
import { type GameLine, gameLinesOf, makeGameLine, makeMove } from './game-line.js';
import { makeExactlyQuoted } from './quoting.js';
import type { GameStory } from './story.js';

export const JOURNAL_VERSION = '1';

/** A declined offer changes nothing, and could not be told between a draw and the move on the same line. */
function withoutDeclinedOffers(entries: readonly GameLine[]): GameLine[] {
  return entries.filter((entry, index) =>
    [entry, entries[index + 1]].every((either) => either?.type !== 'resignation-declined'),
  );
}

/** A journal numbers rolls, not turns, and writes an opening move on the line of the draw that gave its dice. */
function gameLines(story: GameStory): string[] {
  const lines: string[] = [];
  let rolls = 0;
  for (const entry of withoutDeclinedOffers(gameLinesOf(story, null))) {
    if (entry.type === 'draw') {
      lines.push(`${++rolls}. ${entry.throws.map(makeThrow).join(' ')} who starts`);
    } else if (entry.type !== 'turn') {
      lines.push(makeGameLine(entry));
    } else if (entry.seq === story.draw.at(-1)?.seq) {
      lines.push(`${lines.pop()}, ${entry.seat} ${makeMove(entry.move)}`);
    } else {
      lines.push(`${++rolls}. ${makeThrow(entry.dice)} ${entry.seat} ${makeMove(entry.move)}`);
    }
  }
  return lines;
}

/** Tells a reader what was at stake. The score is white's first. */
function matchLine({ scoreBefore: { white, black }, table }: GameStory): string {
  const cube = table.crawford ? 'Crawford' : table.cube ? 'cube' : 'no cube';
  return `Match: ${white + table.away.white} points, score ${white}-${black}, ${cube}`;
}

/** All that it takes to reproduce an offline game. It holds the seed, so it is for a game that is over. */
export function makeJournal(story: GameStory, seed: Uint8Array, wasHelped = false): string {
  const { dice, table } = story;
  if (!hasSeed(dice)) throw new RangeError(`A game on ${dice.scheme} dice has no journal.`);
  const lines = [
    `Fingerprint: ${dice.fingerprint}`,
    `Seed: ${bytesToHex(seed)}`,
    ...(dice.text === '' ? [] : [`Text: ${makeExactlyQuoted(dice.text)}`]),
    `Variant: ${table.variant}`,
    `Format: ${JOURNAL_VERSION}`,
    ...(story.scoreBefore.white + table.away.white > 1 ? [matchLine(story)] : []),
    ...(wasHelped ? ['Help: hints or warnings were used'] : []),
    ...gameLines(story),
  ];
  return `${lines.join('\n')}\n`;
}
