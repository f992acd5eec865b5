import { claimsToBeWhole, logOf } from '../../formats/match-log.js';
import { type GameStory, type MatchStory, storyOf } from '../../formats/story.js';
import { type Secrets, schemeOf, sha256Hex } from '../../game/dice/index.js';
import type { MatchState } from '../../game/match/index.js';
import { wasCalledOff } from '../../game/record/called-off.js';
import type { CheckedHistory } from '../../game/record/checked-history.js';
import { bySeat } from '../../game/rules/index.js';
import {
  earliest,
  type Fault,
  type Findings,
  type GameFindings,
  interrupted,
  NO_FINDINGS,
} from '../findings.js';
import { playersReceipts } from '../input/event-file.js';
import type { Evidence } from '../input/evidence.js';
import { InputError, unreadable } from '../input/input-error.js';
import { missingKey } from '../locked-shots.js';
import { checkLogs } from '../logs/check-logs.js';
import { compareLogs } from '../logs/compare-logs.js';
import { type Message, message } from '../report/messages.js';
import type { MatchFacts, OnProgress } from '../report/report.js';
import { copiesFor, strayShots } from '../shots.js';
import { Acts } from './acts.js';
import { type AnnouncedGame, announcedGamesOf, openedBy } from './announced-game.js';
import { checkAnnouncedShots, gameOfShots, PLAIN_SHOTS } from './announced-shots.js';
import { CheckedFiles } from './checked-files.js';
import { deviceComplaintsIn } from './device-complaints.js';
import { LOCKED_SHOTS } from './locked-shots.js';
import { inclusionIn } from './log-inclusion.js';
import { checkOwnDice } from './own-dice.js';

/** What the archives and receipts show of one game. */
interface GameEvidence {
  readonly announced: AnnouncedGame;
  readonly secrets: Secrets;
  readonly hasArchive: boolean;
  readonly held: boolean;
  readonly warnings: readonly Message<'warning'>[];
}

interface Gathered {
  readonly games: GameEvidence[];
  /** An error counts only if there is no fault: a forger's files should fail, not puzzle. */
  readonly problems: (Fault | InputError | undefined)[];
}

/** Its hash vouches for a password, so it may come from anywhere, even from past a flaw. */
function findPassword({ state }: CheckedHistory, evidence: Evidence): string | undefined {
  const { eventFiles, passwords } = evidence;
  const released = eventFiles.flatMap(({ events }) => {
    const last = events.findLast((event) => event.type === 'match-ended');
    return last?.password ?? [];
  });
  return [...released, ...passwords].find((word) => sha256Hex(word) === state.terms.passwordHash);
}

async function gather(checkedFiles: CheckedFiles, evidence: Evidence): Promise<Gathered> {
  const { main, signatures } = checkedFiles;
  const { history } = main;
  const gathered: Gathered = { games: [], problems: [] };
  if (!history) return gathered;

  const match = history.state.terms.number;
  const announcedGames = announcedGamesOf(history);
  const password = findPassword(history, evidence);
  const passwords = password === undefined ? [] : [password];
  const gameOf = new Map(evidence.shots.map((shots) => [shots, gameOfShots(shots, match, announcedGames)]));
  const { locksSequences } = schemeOf(history.state.terms.dice);
  const reader = locksSequences ? LOCKED_SHOTS : PLAIN_SHOTS;
  const strays = new Set(evidence.shots);
  // An unfinished history cannot speak of an archive that it has not come to.
  const hasShots = ({ sealed }: AnnouncedGame): boolean => sealed !== undefined || history.hasEnded;
  for (const announced of announcedGames) {
    const copies = hasShots(announced) ? copiesFor(announced, gameOf) : [];
    for (const shots of copies) strays.delete(shots);
    const {
      sequences,
      isAnnounced,
      fault,
      error,
      warnings = [],
    } = await checkAnnouncedShots(reader, announced, copies, passwords);
    const ownDice = checkedFiles.all.map((copy) => checkOwnDice(copy, announced, history));
    const signed = fault?.signed === true && signatures.bindsServerTo(main, fault.seq ?? 0);
    gathered.problems.push(fault && { ...fault, signed }, error, ...ownDice.map((own) => own.fault));
    const opened = locksSequences && bySeat((seat) => openedBy(announced, seat) || undefined);
    gathered.games.push({
      announced,
      secrets: {
        sequences: Object.assign({}, opened, ...ownDice.map((own) => own.sequences), sequences),
      },
      hasArchive: isAnnounced,
      held: ownDice.some(({ held }) => held),
      warnings,
    });
  }

  const source = { file: main.file, match, isWhole: history.hasEnded };
  for (const shots of strays) gathered.problems.push(await strayShots(shots, source, passwords));
  if (evidence.passwords.length > 0 && !evidence.passwords.some((word) => word === password))
    gathered.problems.push(new InputError('wrong-password'));
  return gathered;
}

function gameFindings(
  story: GameStory,
  game: GameEvidence,
  { main, signatures }: CheckedFiles,
  others: GameFindings['checked'],
): GameFindings {
  const { secrets, announced } = game;
  const hasThrows = story.draw.length > 0;
  const { hasSequences, knowsThrows } = schemeOf(story.dice.scheme);
  const knowsDice = knowsThrows(secrets);
  return {
    story,
    secrets,
    checked: {
      ...(hasThrows && { held: game.held }),
      ...(announced.sealed && { archive: game.hasArchive }),
      ...(hasThrows && { commitments: knowsDice }),
      ...(hasThrows && hasSequences && { offsets: true }),
      ...(hasThrows && { throws: knowsDice, moves: true }),
      score: story.end !== null || main.history?.hasEnded === true,
      signature: signatures.covers(main, announced.lastSeq),
      ...others,
    },
  };
}

function missingFrom(
  { main, all, signatures }: CheckedFiles,
  { events, hasEnded }: CheckedHistory,
  games: readonly GameFindings[],
): Message<'missing'>[] {
  const players = all.filter(({ receipt }) => receipt?.seat);
  const lacking = (claim: 'held' | 'throws'): { game: number }[] =>
    games.filter(({ checked }) => checked[claim] === false).map(({ story: { game } }) => ({ game }));
  const missing = lacking('throws').map((game) => message('missing', 'sequences', game));

  if (players.length === 0) missing.push(message('missing', 'receipt'));
  else missing.push(...lacking('held').map((game) => message('missing', 'own-secret', game)));
  if (!hasEnded) return [...missing, message('missing', 'match-end', { seq: events.length })];
  if (players.length > 0 && !players.some(({ history }) => history?.hasEnded))
    missing.push(message('missing', 'receipt-end'));
  if (!signatures.covers(main, events.length)) missing.push(message('missing', 'signature'));
  if (games.every(({ story }) => story.draw.length === 0)) missing.push(message('missing', 'throws'));
  return missing;
}

function factsOf({ terms, white, black, score, outcome, result }: MatchState): MatchFacts {
  const { id, number, variant, length, cube } = terms;
  const names = { white: white.name, black: black?.name ?? null };
  return { id, number, variant, length, cube, names, score: score.points, outcome, result };
}

/** A game that was opened wrongly goes by the number that it was given. */
function gameAt(fault: Fault | undefined, games: readonly GameEvidence[]): number | undefined {
  const { seq = 0, flaw } = fault ?? {};
  if (flaw?.event.type === 'game-opened') return flaw.event.game;
  return games.findLast(({ announced }) => announced.firstSeq <= seq)?.announced.game;
}

function logFault(file: string, story: MatchStory, { logs }: Evidence): Fault | undefined {
  const standard = { ...logOf(story), file };
  return logs.map((log) => compareLogs(log, standard, story.state.stage === 'ended')).find(Boolean);
}

/** Where the events stop early, a log may tell the rest. It has been held against them as far as they go. */
async function continuedByLog(found: Findings, evidence: Evidence): Promise<Findings> {
  const rest = await checkLogs(evidence);
  const missing = [
    ...found.missing.filter(({ code }) => code !== 'sequences'),
    ...rest.missing.filter(({ code }) => code !== 'receipt'),
  ];
  return {
    ...rest,
    history: found.history,
    keys: found.keys,
    warnings: [...found.warnings, ...rest.warnings],
    missing,
  };
}

/** Checks the signed events of a record or receipts, and every other file against them. */
export async function checkEvents(
  evidence: Evidence,
  pins: readonly string[],
  onProgress?: OnProgress,
): Promise<Findings> {
  const checkedFiles = await CheckedFiles.check(evidence.eventFiles, pins, onProgress);
  const { main, signatures } = checkedFiles;
  const { games, problems } = await gather(checkedFiles, evidence);
  const secrets = new Map(games.map((game) => [game.announced.game, game.secrets]));
  const faults = problems.flatMap((problem) => (problem instanceof InputError ? [] : [problem]));
  const bad = earliest([...checkedFiles.faults(secrets), ...faults, ...checkedFiles.alarms]);

  const badGame = gameAt(bad, games);
  const ofEvents = { ...NO_FINDINGS, keys: signatures.keys, fault: bad && { ...bad, game: badGame } };
  const history = bad?.seq === undefined ? main.history : main.history?.before(bad.seq);
  if (!history) {
    if (bad) return ofEvents;
    throw unreadable(main.file, 'no-events');
  }

  const story = storyOf(history.events);
  const fault = ofEvents.fault ?? logFault(main.file, story, evidence);
  const receipts = playersReceipts(evidence.eventFiles);
  const acts = new Acts(history, receipts);
  const logged = await inclusionIn(history, bad ? [] : checkedFiles.all);
  const hasLog = evidence.logs.length > 0 && !bad;
  const ofMatch = { ...(hasLog && { log: true }), ...(logged.entry && { 'public-log': true }) };
  const told = games.flatMap((game, index) => {
    const gameStory = story.games[index];
    const ofActs = acts.claimsOver(game.announced.firstSeq, game.announced.lastSeq);
    const findings = gameStory && gameFindings(gameStory, game, checkedFiles, { ...ofActs, ...ofMatch });
    return findings && gameStory.game === badGame ? interrupted(findings) : (findings ?? []);
  });
  const calledOff = receipts.some((receipt) => wasCalledOff(history, receipt))
    ? [message('warning', 'called-off', { game: history.state.game })]
    : [];
  const missingKeys = history.hasEnded
    ? history.state.keysOwed.map(({ game, seat }) => missingKey(game, seat))
    : [];
  const ofFiles = [...games.flatMap(({ warnings }) => warnings), ...missingKeys];
  const found: Findings = {
    ...ofEvents,
    history,
    scheme: history.state.terms.dice,
    match: factsOf(history.state),
    abortReason: history.state.abortReason,
    games: told,
    fault,
    missing: [
      ...missingFrom(checkedFiles, history, told),
      ...acts.missing,
      ...deviceComplaintsIn(history, receipts),
    ],
    warnings: [...acts.warnings, ...ofFiles, ...calledOff, ...logged.warnings],
    publicLog: logged.entry,
  };
  if (fault) return found;

  const error = problems.find((problem) => problem instanceof InputError);
  if (error) throw error;
  const noArchive = found.missing.find(({ code }) => code === 'sequences');
  if (noArchive && !evidence.eventFiles.some(({ receipt }) => receipt))
    throw new InputError('missing-archive', noArchive.values);
  if (evidence.logs.length > 0 && !history.hasEnded) return continuedByLog(found, evidence);
  if (evidence.logs.every(claimsToBeWhole)) return found;
  return { ...found, missing: [...found.missing, message('missing', 'whole-match')] };
}
