// Fairgammon's own events, logs and journals. Only the moves are checked here: the dice are for `verify`.

import { type GameLine, makeGameLine, parseSeat } from '../../../formats/game-line.js';
import type { Journal, Stake } from '../../../formats/journal-parser.js';
import { logOf, type MatchLog } from '../../../formats/match-log.js';
import { storyOf } from '../../../formats/story.js';
import { addPoints, positionOf, type Score, startScore } from '../../../game/match/index.js';
import type { MatchEvent } from '../../../game/protocol/index.js';
import { legalPlays, opponentOf, rulesOf, VARIANTS, type Variant } from '../../../game/rules/index.js';
import { phrase } from '../../../verify/report/messages.js';
import { checkCount, REVIEW_LIMITS } from '../limits.js';
import { ReviewError } from '../review-error.js';
import { ENDLESS, GameRecorder, type GameTranscript, type Transcript } from '../transcript.js';

function recordTurn(recorder: GameRecorder, entry: Extract<GameLine, { type: 'turn' }>): void {
  const { seat, dice, move } = entry;
  const { table, place } = recorder;
  const written = makeGameLine(entry);
  if (move === 'unplayed') {
    recorder.leaveUnplayed(seat, dice, written);
    return;
  }
  if (move === 'unstated' && legalPlays(table.variant, positionOf(table, seat), dice).length > 0) {
    throw new ReviewError('missing-move', `"${written}"`, place);
  }
  recorder.play(seat, dice, move === 'unstated' ? [] : move, written);
}

function recordGame(recorder: GameRecorder, entries: readonly GameLine[]): GameTranscript {
  for (const entry of entries) {
    recorder.line = entry.line;
    const { type } = entry;
    if (type === 'turn') recordTurn(recorder, entry);
    if (type === 'doubled' || type === 'took' || type === 'dropped')
      recorder.handleCube(type, entry.seat, makeGameLine(entry));
    if (type === 'unreadable')
      throw new ReviewError('unreadable-line', entry.text.slice(0, 100), recorder.place);
    if (type === 'result') return recorder.finish(typeof entry.end === 'string' ? undefined : entry.end);
  }
  return recorder.finish();
}

type Games = readonly { readonly entries: readonly GameLine[]; readonly stake?: Stake | undefined }[];

/** A game that does not state its stake takes up the score where the one before left it. */
function recordGames(games: Games, variant: Variant, withCube: boolean, start: Score): GameTranscript[] {
  checkCount(games.length, REVIEW_LIMITS.games, 'max-games');
  const turns = games.flatMap(({ entries }) => entries.filter(({ type }) => type === 'turn'));
  checkCount(turns.length, REVIEW_LIMITS.acts, 'max-plays');
  let score = start;
  return games.map(({ entries, stake = { score, withCube } }, at) => {
    const game = recordGame(new GameRecorder(at + 1, variant, stake.withCube, stake.score), entries);
    if (game.winner) score = addPoints(stake.score, game.winner, game.points);
    return game;
  });
}

export function readLog({ tags, games }: MatchLog): Transcript {
  const variant = VARIANTS.find((known) => known === tags.Variant?.value);
  if (!variant)
    throw new ReviewError('malformed', phrase('bad-tag', { tag: 'Variant', options: VARIANTS.join(', ') }), {
      line: tags.Variant?.line,
    });
  const length = Number(tags.Length?.value ?? 0);
  if (!Number.isInteger(length) || length < 0)
    throw new ReviewError('malformed', phrase('bad-number', { tag: 'Length' }), { line: tags.Length?.line });
  checkCount(length, REVIEW_LIMITS.length, 'max-length');
  const withCube = tags.Cube ? tags.Cube.value === 'on' : rulesOf(variant).cubeByDefault;
  const names = { white: tags.White?.value ?? '', black: tags.Black?.value ?? '' };
  const recorded = recordGames(games, variant, withCube, startScore(length || ENDLESS));
  const [, winner, reason] = /(white|black) wins, (\S+)/.exec(tags.Result?.value ?? '') ?? [];
  const seat = length > 0 && reason !== 'score' && parseSeat(winner);
  const forfeit = seat && { forfeited: opponentOf(seat) };
  return { source: 'log', variant, length, jacoby: false, names, games: recorded, ...forfeit };
}

export function readEvents(events: readonly MatchEvent[]): Transcript {
  let log: MatchLog;
  try {
    log = logOf(storyOf(events));
  } catch {
    throw new ReviewError('malformed', phrase('not-a-match'));
  }
  return { ...readLog(log), source: 'record' };
}

/**
 * The journal of a single game states no match, and has no doubles. Any others that do not all state one length
 * count as played for money, with a cube if one was turned.
 */
export function readJournals(journals: readonly Journal[]): Transcript {
  const variant = journals[0]?.variant;
  const odd = journals.find((journal) => !journal.variant || journal.variant !== variant);
  if (odd || !variant) throw new ReviewError('malformed', phrase('mixed-variants'), { line: odd?.line });
  const withCube = journals.some(({ entries }) => entries.some(({ type }) => type === 'doubled'));
  const [stated = journals.length === 1 && !withCube ? 1 : 0, ...others] = journals.map(
    ({ stake }) => stake?.score.length,
  );
  const length = others.every((other) => other === stated) ? stated : 0;
  checkCount(length, REVIEW_LIMITS.length, 'max-length');
  const played = length > 0 ? journals : journals.map(({ entries }) => ({ entries }));
  const games = recordGames(played, variant, withCube, startScore(length || ENDLESS));
  return { source: 'journal', variant, length, jacoby: false, names: { white: '', black: '' }, games };
}
