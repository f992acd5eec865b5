import { type Secrets, schemeOf, sha256Hex } from '../../dice/index.js';
import type { MatchState } from '../../match/index.js';
import { claimsToBeWhole, logOf } from '../../texts/match-log.js';
import { type GameStory, type MatchStory, storyOf } from '../../texts/story.js';
import {
  earliest,
  type Fault,
  type Findings,
  type GameFindings,
  interrupted,
  NO_FINDINGS,
} from '../findings.js';
import type { Evidence } from '../input/evidence.js';
import { InputError } from '../input/input-error.js';
import { hasEnded, termsOf } from '../input/telling.js';
import { type Message, message } from '../report/messages.js';
import type { MatchFacts, OnProgress } from '../report/report.js';
import { copiesFor, strayShots } from '../shots.js';
import { checkLogs } from '../texts/check-logs.js';
import { compareLogs } from '../texts/compare-logs.js';
import { Acts } from './acts.js';
import { type AnnouncedGame, announcedGamesOf } from './announced-game.js';
import { History } from './history.js';
import { logEntryIn } from './logged.js';
import { testimonyOf } from './own-dice.js';
import { checkSealedShots, gameOfShots } from './sealed-shots.js';

/** What the archives and receipts show of one game. */
interface GameEvidence {
  readonly announced: AnnouncedGame;
  readonly secrets: Secrets;
  readonly hasArchive: boolean;
  readonly held: boolean;
}

interface Gathered {
  readonly games: GameEvidence[];
  /** An error counts only if there is no fault: a forger's files should fail, not puzzle. */
  readonly problems: (Fault | InputError | undefined)[];
}

function findPassword({ main }: History, { passwords, possiblePasswords }: Evidence): string | undefined {
  const released = main.events.flatMap((event) =>
    event.type === 'match-ended' ? (event.password ?? []) : [],
  );
  const announced = termsOf(main)?.passwordHash;
  return [...released, ...passwords, ...possiblePasswords].find((word) => sha256Hex(word) === announced);
}

async function gather(history: History, evidence: Evidence): Promise<Gathered> {
  const { main, tellings, signatures } = history;
  const match = termsOf(main)?.number;
  const gathered: Gathered = { games: [], problems: [] };
  if (match === undefined) return gathered;

  const announcedGames = announcedGamesOf(match, main.events);
  const password = findPassword(history, evidence);
  const gameOf = new Map(evidence.shots.map((shots) => [shots, gameOfShots(shots, match, announcedGames)]));
  const strays = new Set(evidence.shots);
  // An unfinished history cannot speak of an archive that it has not come to.
  const hasShots = ({ sealed }: AnnouncedGame): boolean => sealed !== undefined || hasEnded(main);
  for (const announced of announcedGames) {
    const copies = hasShots(announced) ? copiesFor(announced, gameOf) : [];
    for (const shots of copies) strays.delete(shots);
    const { sequences, isAnnounced, fault, error } = await checkSealedShots(announced, copies, password);
    const testimonies = tellings.map((telling) => testimonyOf(telling, announced, main));
    const signed = fault?.signed === true && signatures.bindsServerTo(main, fault.seq ?? 0);
    gathered.problems.push(
      fault && { ...fault, signed },
      error,
      ...testimonies.map((testimony) => testimony.fault),
    );
    gathered.games.push({
      announced,
      secrets: { sequences: Object.assign({}, ...testimonies.map((own) => own.sequences), sequences) },
      hasArchive: isAnnounced,
      held: testimonies.some(({ held }) => held),
    });
  }

  const teller = { file: main.file, match, isWhole: hasEnded(main) };
  for (const shots of strays)
    gathered.problems.push(await strayShots(shots, teller, password ? [password] : []));
  if (evidence.passwords.length > 0 && !evidence.passwords.some((word) => word === password))
    gathered.problems.push(new InputError('wrong-password'));
  return gathered;
}

function gameFindings(
  story: GameStory,
  game: GameEvidence,
  history: History,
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
      score: story.end !== null || hasEnded(history.main),
      signature: history.signatures.covers(history.main, announced.lastSeq),
      ...others,
    },
  };
}

function missingFrom(history: History, games: readonly GameFindings[]): Message<'missing'>[] {
  const { main, tellings, signatures } = history;
  const players = tellings.filter(({ receipt }) => receipt?.seat);
  const lacking = (claim: 'held' | 'throws'): { game: number }[] =>
    games.filter(({ checked }) => checked[claim] === false).map(({ story: { game } }) => ({ game }));
  const missing = lacking('throws').map((game) => message('missing', 'sequences', game));

  if (players.length === 0) missing.push(message('missing', 'receipt'));
  else missing.push(...lacking('held').map((game) => message('missing', 'own-secret', game)));
  if (!hasEnded(main)) return [...missing, message('missing', 'match-end', { seq: main.events.length })];
  if (players.length > 0 && !players.some(hasEnded)) missing.push(message('missing', 'receipt-end'));
  if (!signatures.covers(main, main.events.length)) missing.push(message('missing', 'signature'));
  if (games.every(({ story }) => story.draw.length === 0)) missing.push(message('missing', 'throws'));
  return missing;
}

function factsOf({ terms, white, black, score, outcome }: MatchState): MatchFacts {
  const { id, number, variant, length, cube } = terms;
  const names = { white: white.name, black: black?.name ?? null };
  return { id, number, variant, length, cube, names, score: score.points, outcome };
}

function logFault(history: History, story: MatchStory, { logs }: Evidence): Fault | undefined {
  const standard = { ...logOf(story), file: history.main.file };
  return logs.map((log) => compareLogs(log, standard, hasEnded(history.main))).find(Boolean);
}

/** Where the events stop early, a log may tell the rest. It has been held against them as far as they go. */
async function continuedByLog(found: Findings, evidence: Evidence): Promise<Findings> {
  const rest = await checkLogs(evidence);
  const missing = [
    ...found.missing.filter(({ code }) => code !== 'sequences'),
    ...rest.missing.filter(({ code }) => code !== 'receipt'),
  ];
  return { ...rest, keys: found.keys, warnings: found.warnings, missing };
}

/** Checks the signed events of a record or receipts, and every other file against them. */
export async function checkEvents(
  evidence: Evidence,
  pins: readonly string[],
  onProgress?: OnProgress,
): Promise<Findings> {
  const history = new History(evidence.tellings, pins);
  const { main } = history;
  const { games, problems } = await gather(history, evidence);
  const secrets = new Map(games.map((game) => [game.announced.game, game.secrets]));
  const faults = problems.flatMap((problem) => (problem instanceof InputError ? [] : [problem]));
  const bad = earliest([...(await history.faults(secrets, onProgress)), ...faults, ...history.alarms]);

  const sound = main.events.slice(0, bad?.seq === undefined ? undefined : bad.seq - 1);
  const story = sound.length > 0 ? storyOf(sound) : undefined;
  const badGame = main.events.slice(0, bad?.seq ?? 0).findLast((event) => event.type === 'game-opened')?.game;
  const fault = bad ? { ...bad, game: badGame } : story && logFault(history, story, evidence);
  const hasLog = evidence.logs.length > 0 && !bad;
  const acts = new Acts(sound, history.tellings);
  const logged = await logEntryIn(main.events, bad ? [] : history.tellings);
  const ofMatch = { ...(hasLog && { log: true }), ...(logged.entry && { 'public-log': true }) };
  const told = games.flatMap((game, index) => {
    const gameStory = story?.games[index];
    const ofActs = acts.claimsOver(game.announced.firstSeq, game.announced.lastSeq);
    const findings = gameStory && gameFindings(gameStory, game, history, { ...ofActs, ...ofMatch });
    return findings && gameStory.game === badGame ? interrupted(findings) : (findings ?? []);
  });
  const found: Findings = {
    ...NO_FINDINGS,
    ...(story && { scheme: story.state.terms.dice, match: factsOf(story.state) }),
    abortReason: story?.state.abortReason ?? null,
    keys: history.signatures.keys,
    games: told,
    fault,
    missing: [...missingFrom(history, told), ...acts.missing],
    warnings: [...acts.warnings, ...logged.warnings],
    publicLog: logged.entry,
  };
  if (fault) return found;

  const error = problems.find((problem) => problem instanceof InputError);
  if (error) throw error;
  const noArchive = found.missing.find(({ code }) => code === 'sequences');
  if (noArchive && !history.tellings.some(({ receipt }) => receipt))
    throw new InputError('missing-archive', noArchive.values);
  if (evidence.logs.length > 0 && !hasEnded(main)) return continuedByLog(found, evidence);
  if (evidence.logs.every(claimsToBeWhole)) return found;
  return { ...found, missing: [...found.missing, message('missing', 'whole-match')] };
}
