import { claimsToBeWhole, type LogGame, type MatchLog } from '../../formats/match-log.js';
import { SEATS } from '../../game/rules/index.js';
import { differs, type Fault, type Mismatch } from '../findings.js';
import type { Evidence, Filed, Shots } from '../input/evidence.js';
import { InputError } from '../input/input-error.js';
import { phrase, type Wording } from '../report/messages.js';
import {
  copiesFor,
  lengthMismatch,
  type Opened,
  openShots,
  type Sequences,
  statedGame,
  strayShots,
  unsafe,
  unusable,
} from '../shots.js';

/** Each game's sequences, or why its copies cannot be believed, for a log that has no events beside it. */
export interface LogShots {
  readonly byGame: ReadonlyMap<number, Sequences | Fault>;
  readonly strays: readonly (Fault | InputError | undefined)[];
}

/** How many events of a game these sequences bear out. */
export type Rating = (game: LogGame, sequences: Sequences) => number;

/** A text that was extracted and renamed does not say its game, so it goes to the one that it fits best. */
function gamesOf(
  log: MatchLog,
  match: number,
  all: readonly Shots[],
  rate: Rating,
): Map<Shots, number | undefined> {
  const bestFor = (sequences: Sequences): number | undefined => {
    const fits = log.games.map((game) => rate(game, sequences));
    return log.games[fits.indexOf(fits.reduce((a, b) => Math.max(a, b), 0))]?.game;
  };
  return new Map(
    all.map((shots) => [
      shots,
      'sequences' in shots && !shots.address ? bestFor(shots.sequences) : statedGame(shots, match),
    ]),
  );
}

function formMismatch(sequences: Sequences, isWhole: boolean): Mismatch | undefined {
  if (isWhole) return lengthMismatch(sequences);
  const bad = SEATS.flatMap((seat) => sequences[seat].split(' ')).find((dice) => !/^[1-6]:[1-6]$/.test(dice));
  return bad === undefined ? undefined : unsafe('not-a-throw', { word: bad.slice(0, 20) });
}

/** A copy that stops early says nothing of the rest. */
function copyDifference(first: Sequences, other: Sequences): Mismatch | undefined {
  const seat = SEATS.find(
    (either) => !first[either].startsWith(other[either]) && !other[either].startsWith(first[either]),
  );
  if (!seat) return undefined;
  const [expected, actual] = [first[seat].split(' '), other[seat].split(' ')];
  const index = [...expected, undefined].findIndex((dice, at) => dice !== actual[at]);
  const describe = (throws: string[]): Wording =>
    phrase('throw-at', { dice: throws[index] ?? '–', place: index + 1, seat });
  return differs('wrong-archive', describe(expected), describe(actual));
}

/** With no events, nothing shows that a ZIP is the server's own. Only what the password opens is held against it. */
function contentOf(shots: Shots, opened: Opened, isWhole: boolean): Sequences | Mismatch {
  if (typeof opened === 'string' || ('archive' in shots && shots.archive.flaw)) throw unusable(shots, opened);
  if ('code' in opened) return opened;
  const mismatch = formMismatch(opened, isWhole);
  if (mismatch && 'sequences' in shots) throw unusable(shots, opened);
  return mismatch ?? opened;
}

async function openAll(copies: readonly Shots[], passwords: readonly string[]): Promise<Map<Shots, Opened>> {
  const opened = new Map<Shots, Opened>();
  for (const shots of copies) opened.set(shots, await openShots(shots, passwords));
  const fromArchives = [...opened].flatMap(([shots, content]) => ('archive' in shots ? [content] : []));
  const opensAny = fromArchives.some((content) => typeof content === 'object' && !('code' in content));
  if (opensAny) return opened;
  // An archive that cannot be opened does no harm beside the text that was extracted from it, unless a password was tried.
  if (fromArchives.includes('locked') && passwords.length > 0) throw new InputError('wrong-password');
  return new Map([...opened].filter(([, content]) => content !== 'locked'));
}

export async function shotsForLog(log: Filed<MatchLog>, evidence: Evidence, rate: Rating): Promise<LogShots> {
  const match = Number(log.tags.Match?.value);
  const isWhole = claimsToBeWhole(log);
  const gameOf = gamesOf(log, match, evidence.shots, rate);
  const copies = new Map(log.games.map((game) => [game, copiesFor({ ...game, match }, gameOf)]));
  const used = new Set([...copies.values()].flat());
  const { passwords } = evidence;
  const strays = await Promise.all(
    evidence.shots
      .filter((shots) => !used.has(shots))
      .map((shots) => strayShots(shots, { file: log.file, match, isWhole }, passwords)),
  );
  const opened = await openAll([...used], passwords);

  const byGame = new Map<number, Sequences | Fault>();
  for (const [{ game, entries }, own] of copies) {
    for (const shots of own) {
      const [earlier, content] = [byGame.get(game), opened.get(shots)];
      if (!content || (earlier && 'code' in earlier)) continue;
      const { address, file } = shots;
      const stated = address && phrase('match-and-game', { ...address });
      const found =
        (stated ? differs('wrong-archive', phrase('match-and-game', { match, game }), stated) : undefined) ??
        contentOf(shots, content, isWhole);
      const mismatch = 'code' in found ? found : earlier && copyDifference(earlier, found);
      if (mismatch) byGame.set(game, { ...mismatch, file, game });
      else if (!('code' in found)) byGame.set(game, found);
    }
    if (byGame.has(game) || !entries.some(({ type }) => type === 'draw')) continue;
    if (own.length > 0) throw new InputError('missing-password');
    throw strays.find((stray) => stray instanceof InputError) ?? new InputError('missing-archive', { game });
  }
  return { byGame, strays };
}
