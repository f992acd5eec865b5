import { isRoll, makeScore } from '../../formats/game-line.js';
import {
  claimsToBeWhole,
  LOG_TAGS,
  type LogGame,
  type LogTag,
  type MatchLog,
  makeGameTag,
  makeResultTag,
  makeTag,
} from '../../formats/match-log.js';
import { storyOf } from '../../formats/story.js';
import { ONLINE_SCHEMES, schemeOf } from '../../game/dice/index.js';
import { advance, type MatchState, matchWinner, type Outcome } from '../../game/match/index.js';
import { END_REASONS, type EndReason, type EventBody, LIMITS } from '../../game/protocol/index.js';
import { SEATS, type Seat, VARIANTS } from '../../game/rules/index.js';
import {
  differs,
  type Fault,
  type Findings,
  type GameFindings,
  interrupted,
  NO_FINDINGS,
} from '../findings.js';
import type { Evidence, Filed } from '../input/evidence.js';
import { InputError, unreadable } from '../input/input-error.js';
import { missingKey } from '../locked-shots.js';
import { message, phrase } from '../report/messages.js';
import { lengthMismatch, type Sequences } from '../shots.js';
import { compareLogs, emptiness } from './compare-logs.js';
import { unlessDamaged } from './damage.js';
import { keylessIn, lockedShotsForLog } from './locked-log-shots.js';
import { type LogShots, shotsForLog } from './log-shots.js';
import { OPEN_ENDED, openingOf, Replay, type ReplayTerms } from './replay.js';

type Log = Filed<MatchLog>;
type Problem = Omit<Fault, 'file'> | undefined;

const LENGTHS = Array.from({ length: LIMITS.matchLength }, (_, index) => String(index + 1));

/** Who can have won a match that ended before the score decided it. */
const EARLY_WINNERS: Record<EndReason, readonly (Seat | null)[]> = {
  score: [],
  resignation: SEATS,
  timeout: SEATS,
  abandoned: [...SEATS, null],
  cancelled: [null],
  aborted: [null],
  expired: [null],
};

function choice<Value extends string>({ tags, file }: Log, tag: LogTag, allowed: readonly Value[]): Value {
  const value = allowed.find((known) => known === tags[tag]?.value);
  if (value) return value;
  const options = tag === 'Length' ? `1–${LIMITS.matchLength}` : allowed.join(', ');
  throw unreadable(file, 'bad-tag', { tag, options });
}

function termsOf(log: Log): ReplayTerms {
  const game = { variant: choice(log, 'Variant', VARIANTS), dice: choice(log, 'Dice', ONLINE_SCHEMES) };
  if (!claimsToBeWhole(log)) return { ...game, ...OPEN_ENDED };
  const cube = choice(log, 'Cube', ['on', 'off']) === 'on';
  return { ...game, length: Number(choice(log, 'Length', LENGTHS)), cube };
}

function lostTag(log: Log): Fault | undefined {
  const lost = claimsToBeWhole(log) && LOG_TAGS.find((tag) => tag !== 'Aborted' && !log.tags[tag]);
  return lost
    ? { code: 'cut-short', file: log.file, expected: phrase('tag', { tag: lost }), actual: phrase('nothing') }
    : undefined;
}

function beginGame(before: MatchState, game: LogGame, isWhole: boolean, sequences?: Sequences): Replay {
  const { offsets } = game;
  const setup: EventBody[] = [
    { type: 'game-opened', game: game.game, gameId: game.gameId ?? 0, crawford: false },
  ];
  if (offsets) setup.push({ type: 'offsets-frozen', offsets });
  if (offsets || !schemeOf(before.terms.dice).hasSequences) setup.push({ type: 'game-started' });
  return new Replay(before, setup, sequences ? { sequences } : {}, isWhole);
}

function misplaced(game: LogGame, before: MatchState, isWhole: boolean): Problem {
  const actual = makeGameTag(game);
  const follows = isWhole ? game.game === before.game + 1 : game.game > before.game;
  if (!follows) return { code: 'out-of-order', expected: phrase('game', { game: before.game + 1 }), actual };
  if (isWhole && before.game > 0 && (before.stage !== 'between' || matchWinner(before.score)))
    return { code: 'wrong-score', expected: phrase('end-of-match'), actual };
  const lacksOffsets = schemeOf(before.terms.dice).hasSequences && !game.offsets && game.entries.some(isRoll);
  return lacksOffsets ? { code: 'wrong-offsets', expected: phrase('two-offsets'), actual } : undefined;
}

function outcomeOf({ tags }: Log, { score }: MatchState): Outcome | undefined {
  const winner = matchWinner(score);
  const possible: Outcome[] = winner
    ? [{ winner, reason: 'score' }]
    : END_REASONS.flatMap((reason) => EARLY_WINNERS[reason].map((early) => ({ winner: early, reason })));
  return possible.find((outcome) => makeResultTag({ score, outcome }) === tags.Result?.value);
}

function endProblem(log: Log, state: MatchState): Problem {
  const { Games, Result } = log.tags;
  const count = differs(
    log.games.length < Number(Games?.value) ? 'cut-short' : 'wrong-score',
    phrase('games', { count: Games?.value ?? '' }),
    phrase('games', { count: log.games.length }),
  );
  if (count) return { ...count, line: Games?.line };
  if (outcomeOf(log, state)) return undefined;
  const winner = matchWinner(state.score);
  const due = makeResultTag({ score: state.score, outcome: winner ? { winner, reason: 'score' } : null });
  const expected = winner
    ? makeTag('Result', due)
    : phrase('end-at', { score: makeScore(state.score.points) });
  return {
    code: 'wrong-score',
    line: Result?.line,
    expected,
    actual: makeTag('Result', Result?.value ?? ''),
  };
}

/** A bare log may go with short sequences. If they run out, it is they that are incomplete. */
function checkLengths(game: number, sequences: Sequences | undefined): void {
  if (sequences && lengthMismatch(sequences)) throw new InputError('short-sequences', { game });
}

function replayGames(
  log: Log,
  start: MatchState,
  { byGame }: LogShots,
): { replays: Replay[]; fault: Fault | undefined } {
  const isWhole = claimsToBeWhole(log);
  const replays: Replay[] = [];
  for (const game of log.games) {
    const before = replays.at(-1)?.state ?? start;
    const shots = byGame.get(game.game);
    if (shots && 'code' in shots) return { replays, fault: shots };
    const replay = beginGame(before, game, isWhole, shots);
    replays.push(replay);
    const unended: Problem = {
      code: 'cut-short',
      expected: phrase('result-line'),
      actual: phrase('nothing'),
    };
    const problem: Problem =
      misplaced(game, before, isWhole) ??
      replay.play(game.entries) ??
      (isWhole && !replay.end ? { ...unended, line: game.entries.at(-1)?.line ?? game.line } : undefined);
    if (!problem) continue;
    const fault = unlessDamaged(log, { line: game.line, ...problem, file: log.file, game: game.game });
    if (problem.code === 'wrong-throw' && !problem.isWrongDie) checkLengths(game.game, shots);
    return { replays, fault };
  }
  const problem = isWhole ? endProblem(log, replays.at(-1)?.state ?? start) : undefined;
  return { replays, fault: unlessDamaged(log, problem && { ...problem, file: log.file }) };
}

async function checkLog(log: Log, evidence: Evidence): Promise<Findings> {
  const lack = emptiness(log) ?? lostTag(log);
  if (lack) return { ...NO_FINDINGS, fault: unlessDamaged(log, lack) };
  const isWhole = claimsToBeWhole(log);
  const terms = termsOf(log);
  const opening = openingOf(terms);
  const start = advance(undefined, opening);
  const { hasSequences, locksSequences } = schemeOf(terms.dice);
  const findShots = locksSequences ? lockedShotsForLog : shotsForLog;
  const shots = await findShots(hasSequences ? log : { ...log, games: [] }, evidence, (game, sequences) => {
    const trial = beginGame(start, game, false, sequences);
    trial.play(game.entries);
    return trial.lines.size;
  });

  const played = replayGames(log, start, shots);
  const stray = shots.strays.find(Boolean);
  if (!played.fault && stray instanceof InputError) throw stray;
  const fault = played.fault ?? (stray instanceof InputError ? undefined : stray);
  const { state, games: stories } = storyOf([opening, ...played.replays.flatMap(({ events }) => events)]);
  const keyless = log.games.flatMap((game) => keylessIn(game).map((seat) => ({ game: game.game, seat })));
  const games = stories.map((story, index): GameFindings => {
    const { lines, blindFrom, end, secrets = {} } = played.replays[index] ?? {};
    const sees = blindFrom === undefined;
    const dice = {
      held: false,
      commitments: false,
      ...(hasSequences && { offsets: true }),
      // A half that the log states itself could be made to fit any throw.
      throws: !keyless.some(({ game }) => game === story.game),
      moves: sees,
    };
    const checked = {
      ...(story.draw.length > 0 && dice),
      score: sees && end !== undefined,
      signature: false,
    };
    const findings = { story, secrets, checked, lines, blindFrom };
    return story.game === fault?.game ? interrupted(findings) : findings;
  });

  const outcome = (isWhole && outcomeOf(log, state)) || null;
  const { Match, White, Black, Aborted } = log.tags;
  return {
    scheme: terms.dice,
    match: {
      id: null,
      number: Number(Match?.value),
      variant: terms.variant,
      names: { white: White?.value || null, black: Black?.value || null },
      length: isWhole ? terms.length : null,
      cube: isWhole ? terms.cube : null,
      score: isWhole ? state.score.points : null,
      outcome,
      result: outcome?.reason === 'cancelled' ? null : outcome,
    },
    abortReason: Aborted?.value ?? (outcome?.reason === 'aborted' ? '' : null),
    keys: [],
    warnings: keyless.map(({ game, seat }) => missingKey(game, seat)),
    games,
    fault,
    missing: [
      message('missing', 'receipt'),
      ...(isWhole ? [] : [message('missing', 'whole-match')]),
      ...(stories.some(({ draw }) => draw.length > 0) ? [] : [message('missing', 'throws')]),
      ...games.flatMap(({ story: { game }, blindFrom }) =>
        blindFrom ? [message('missing', 'moves', { game })] : [],
      ),
    ],
  };
}

/** Checks a log against the archives and the rules, and any further logs against that one. */
export async function checkLogs(evidence: Evidence): Promise<Findings> {
  const { logs } = evidence;
  const standard = logs.find(claimsToBeWhole) ?? logs[0];
  if (!standard) throw evidence.skipped[0] ?? new InputError('nothing-usable');
  const findings = await checkLog(standard, evidence);
  const isWhole = claimsToBeWhole(standard);
  let { fault } = findings;
  for (const log of logs.filter((other) => other !== standard)) {
    fault ??= compareLogs(log, standard, isWhole);
    // It may go on where a bare standard stops.
    if (!isWhole) fault ??= (await checkLog(log, evidence)).fault;
  }
  return { ...findings, fault };
}
