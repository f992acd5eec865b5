import { isRoll } from '../../formats/game-line.js';
import { claimsToBeWhole, type LogGame, type MatchLog } from '../../formats/match-log.js';
import type { Sequence } from '../../game/dice/index.js';
import { bySeat, SEATS, type Seat } from '../../game/rules/index.js';
import type { Evidence, Filed, Shots } from '../input/evidence.js';
import { InputError } from '../input/input-error.js';
import { type LockedFiles, openLockedFiles } from '../locked-shots.js';
import { phrase, valuesFor } from '../report/messages.js';
import { type Sequences, strayShots, unusable } from '../shots.js';
import { type LogShots, type Rating, shotsForLog } from './log-shots.js';

interface OpenArchive {
  readonly shots: Shots;
  readonly files: LockedFiles;
}

function keyOf({ entries }: LogGame, seat: Seat): string | undefined {
  return entries.flatMap((entry) => (entry.type === 'key' && entry.seat === seat ? entry.key : []))[0];
}

function statedHalf({ entries }: LogGame, seat: Seat): Sequence {
  const stated = entries.flatMap((entry) => (entry.type === 'opened' && entry.seat === seat ? entry : []));
  return stated[0]?.throws ?? '';
}

/** The players whose half of a game's throws the log states itself, because they gave no key. */
export function keylessIn(game: LogGame): Seat[] {
  return SEATS.filter((seat) => !keyOf(game, seat) && statedHalf(game, seat));
}

async function openAll({ shots: all, passwords }: Evidence): Promise<OpenArchive[]> {
  const opened: OpenArchive[] = [];
  let shut: Shots | undefined;
  for (const shots of all) {
    if (!('archive' in shots)) continue;
    const files = await openLockedFiles(shots.archive, passwords);
    if (files === 'locked') shut ??= shots;
    else if (files === 'damaged' || 'code' in files) throw unusable(shots, files);
    else opened.push({ shots, files });
  }
  if (shut && opened.length > 0) throw unusable(shut, 'locked');
  if (shut) throw new InputError(passwords.length > 0 ? 'wrong-password' : 'missing-password');
  return opened;
}

/** The first of these archives in which all the keys that the log gives for the game fit. */
async function unlock(
  game: LogGame,
  archives: readonly OpenArchive[],
): Promise<{ files?: LockedFiles; sequences: Sequences } | undefined> {
  const stated = bySeat((seat) => statedHalf(game, seat));
  const keys = bySeat((seat) => keyOf(game, seat));
  if (!keys.white && !keys.black) return { sequences: stated };
  for (const { files } of archives) {
    const white = keys.white ? await files.white.unlock(keys.white) : stated.white;
    const black = white !== undefined && keys.black ? await files.black.unlock(keys.black) : stated.black;
    if (white !== undefined && black !== undefined) return { files, sequences: { white, black } };
  }
  return undefined;
}

function requireHalves(file: string, game: LogGame): void {
  const lost = SEATS.find((seat) => !keyOf(game, seat) && !statedHalf(game, seat));
  if (lost)
    throw new InputError('incomplete', {
      file,
      line: game.line ?? 1,
      ...valuesFor('expected', phrase('key-of', { seat: lost })),
    });
}

/**
 * Each game's sequences, for a sealed log that has no events beside it. An archive says nothing of its game
 * but by its name, which may have been changed, so it belongs to the game whose keys open it.
 */
export async function lockedShotsForLog(
  log: Filed<MatchLog>,
  evidence: Evidence,
  rate: Rating,
): Promise<LogShots> {
  const { file, games } = log;
  let unclaimed = await openAll(evidence);
  const hasOnlyTexts = unclaimed.length === 0 && evidence.shots.length > 0;
  if (hasOnlyTexts) return shotsForLog(log, evidence, rate);

  const byGame = new Map<number, Sequences>();
  for (const game of games) {
    const hasRolls = game.entries.some(isRoll);
    if (hasRolls) requireHalves(file, game);
    const named = unclaimed.filter(({ shots }) => shots.gameId === game.gameId);
    const found = await unlock(game, [...named, ...unclaimed]);
    if (found) byGame.set(game.game, found.sequences);
    else if (hasRolls)
      throw new InputError(named.length > 0 ? 'wrong-key' : 'missing-archive', { file, game: game.game });
    unclaimed = unclaimed.filter(({ files }) => files.white.sha256 !== found?.files?.white.sha256);
  }
  const source = { file, match: Number(log.tags.Match?.value), isWhole: claimsToBeWhole(log) };
  // Only a name could tie an archive to a game that has no key, so one without a name may be that game's.
  const mayOwn = (game: LogGame, { gameId }: Shots): boolean =>
    gameId === undefined ? SEATS.every((seat) => !keyOf(game, seat)) : gameId === game.gameId;
  const strays = unclaimed.filter(({ shots }) => !games.some((game) => mayOwn(game, shots)));
  return {
    byGame,
    strays: await Promise.all(strays.map(({ shots }) => strayShots(shots, source, evidence.passwords))),
  };
}
