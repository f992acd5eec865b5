import { type GameLine, isRoll, makeGameLine } from '../../formats/game-line.js';
import {
  claimsToBeWhole,
  LOG_TAGS,
  type LogGame,
  type LogTag,
  type MatchLog,
  makeGameTag,
  makeTag,
  WORDED_TAGS,
} from '../../formats/match-log.js';
import { isPlainWord, plain } from '../../formats/quoting.js';
import { sameThrow } from '../../game/dice/index.js';
import { differs, type Fault } from '../findings.js';
import type { Filed } from '../input/evidence.js';
import { InputError } from '../input/input-error.js';
import { phrase, valuesFor } from '../report/messages.js';
import { damageError, unlessDamaged } from './damage.js';

type Difference = Omit<Fault, 'file'> | undefined;

/** These say how the match ended, so a difference in the games, which tells more, is looked for first. */
const CLOSING_TAGS: readonly LogTag[] = ['Games', 'Result', 'Aborted'];
const OPENING_TAGS = LOG_TAGS.filter((tag) => !CLOSING_TAGS.includes(tag));

const NOTHING = phrase('nothing');

/** Which of two logs is known to leave nothing out. The other is compared as far as it goes. */
interface Wholeness {
  readonly log: boolean;
  readonly standard: boolean;
}

/** Names come through mail and chat changed in endless ways. Only plain words that differ are surely other words. */
function mayBeRetyped(tag: LogTag, ...logs: readonly MatchLog[]): boolean {
  const words = logs.map(({ tags }) => tags[tag]?.value.replaceAll(' ', '').toLowerCase());
  if (!WORDED_TAGS.includes(tag) || words.includes(undefined)) return false;
  return new Set(words).size === 1 || !words.every((word = '') => isPlainWord(word));
}

function tagDifference(tag: LogTag, log: MatchLog, standard: MatchLog, whole: Wholeness): Difference {
  const [actual, expected] = [log.tags[tag], standard.tags[tag]];
  if ((!actual && !whole.log) || (!expected?.value && !whole.standard)) return undefined;
  if (plain(actual?.value ?? '') === plain(expected?.value ?? '')) return undefined;
  return {
    code: actual ? 'log-differs' : 'cut-short',
    line: actual?.line,
    expected: expected ? makeTag(tag, expected.value) : NOTHING,
    actual: actual ? makeTag(tag, actual.value) : NOTHING,
  };
}

/** A move that one side does not know is no difference. */
function comparable(entry: GameLine, other: GameLine, whole: Wholeness): GameLine {
  if (entry.type !== 'turn' || other.type !== 'turn' || (whole.log && whole.standard)) return entry;
  return [entry, other].some(({ move }) => typeof move === 'string') ? { ...entry, move: 'unstated' } : entry;
}

function differsInDice(entry: GameLine | undefined, other: GameLine | undefined): boolean {
  if (entry?.type === 'draw') return other?.type === 'draw';
  if (entry?.type !== 'turn' || other?.type !== 'turn') return false;
  return entry.number === other.number && entry.seat === other.seat && !sameThrow(entry.dice, other.dice);
}

function entryDifference(game: LogGame, standard: LogGame, whole: Wholeness): Difference {
  const told = new Set(game.entries.map(({ type }) => type));
  const counts = (entry: GameLine): boolean =>
    isRoll(entry) || (whole.standard && (whole.log || told.has(entry.type)));
  const [actuals, expecteds] = [game.entries.filter(counts), standard.entries.filter(counts)];
  for (let index = 0; index < Math.max(actuals.length, expecteds.length); index++) {
    const [actual, expected] = [actuals[index], expecteds[index]];
    if ((!actual && !whole.log) || (!expected && !whole.standard)) return undefined;
    const where = { seq: expected?.seq, line: (actual ?? actuals.at(-1) ?? game).line };
    // A key that is lost or mistyped opens nothing, so it states nothing about the dice.
    const lacksKey = expected?.type === 'key' && actual?.type !== 'opened';
    const comesLater = (): boolean =>
      expecteds.slice(index + 1).some((later) => actual && makeGameLine(later) === makeGameLine(actual));
    // Unlike turns, these lines have no number that would show a gap.
    const isLost =
      (expected?.type === 'draw' || expected?.type === 'share') && (actual?.type === 'turn' || comesLater());
    const mismatch = differs(
      actual && !lacksKey && !isLost ? 'log-differs' : 'cut-short',
      expected ? makeGameLine(actual ? comparable(expected, actual, whole) : expected) : NOTHING,
      actual ? makeGameLine(expected ? comparable(actual, expected, whole) : actual) : NOTHING,
    );
    if (mismatch) return { ...mismatch, ...where, isWrongDie: differsInDice(actual, expected) };
  }
  return undefined;
}

function gameDifference(game: LogGame, standard: LogGame | undefined, whole: Wholeness): Difference {
  if (!standard && !whole.standard) return undefined;
  // Offsets are not known before the freeze.
  const offsets = standard?.offsets ?? (whole.standard ? null : game.offsets);
  const expected = standard ? makeGameTag({ ...standard, offsets }) : NOTHING;
  const mismatch = differs('log-differs', expected, makeGameTag(game));
  const difference = mismatch
    ? { ...mismatch, line: game.line }
    : standard && entryDifference(game, standard, whole);
  return difference && { ...difference, game: game.game };
}

function lostGame(log: MatchLog, standard: MatchLog): Difference {
  const lost = standard.games.find(({ game }, index) => log.games[index]?.game !== game);
  const goesOn = log.games.some(({ game }) => game > (lost?.game ?? 0));
  return (
    lost && {
      code: goesOn ? 'log-differs' : 'cut-short',
      game: lost.game,
      expected: makeGameTag(lost),
      actual: NOTHING,
    }
  );
}

/** A bare log has nothing but its rolls to show. */
export function emptiness(log: Filed<MatchLog>): Fault | undefined {
  if (claimsToBeWhole(log) || log.games.some(({ entries }) => entries.length > 0)) return undefined;
  return { code: 'no-rolls', file: log.file, expected: phrase('rolls'), actual: NOTHING };
}

/** The first place at which a log departs from another, or from the log that the events give. */
export function compareLogs(
  log: Filed<MatchLog>,
  standard: Filed<MatchLog>,
  isWhole: boolean,
): Fault | undefined {
  const whole = { log: claimsToBeWhole(log), standard: isWhole };
  const standardGames = new Map(standard.games.map((game) => [game.game, game]));
  const tags = isWhole ? LOG_TAGS : OPENING_TAGS;
  const retyped = tags.filter((tag) => mayBeRetyped(tag, log, standard));
  const inTags = (some: readonly LogTag[]): Difference[] =>
    some
      .filter((tag) => tags.includes(tag) && !retyped.includes(tag))
      .map((tag) => tagDifference(tag, log, standard, whole));
  const difference = [
    ...inTags(OPENING_TAGS),
    ...log.games.map((game) => gameDifference(game, standardGames.get(game.game), whole)),
    whole.log && isWhole ? lostGame(log, standard) : undefined,
    ...inTags(CLOSING_TAGS),
  ].find(Boolean);

  const { file } = log;
  const fault = unlessDamaged(
    log,
    difference ? { ...difference, file, otherFile: standard.file } : emptiness(log),
  );
  const [warning] = standard.warnings;
  if (fault && !fault.isWrongDie && warning) throw damageError(standard.file, warning);
  const altered = retyped.map((tag) => tagDifference(tag, log, standard, whole)).find(Boolean);
  if (fault || !altered) return fault;
  const { line = 1, expected, actual } = altered;
  throw new InputError('altered-name', {
    file,
    line,
    other: standard.file,
    ...valuesFor('expected', expected),
    ...valuesFor('actual', actual),
  });
}
