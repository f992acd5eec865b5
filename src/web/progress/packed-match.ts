// What was played, and nothing else: no secret of the dice, no chat, and no opinion of any engine.
import { type PackedGame, type PackedMatch, PROGRESS_LIMITS } from '../../api/progress.js';
import { checkCount, REVIEW_LIMITS } from '../../engine/review/limits.js';
import { ReviewError } from '../../engine/review/review-error.js';
import {
  type Act,
  ENDLESS,
  GameRecorder,
  type GameTranscript,
  type Transcript,
} from '../../engine/review/transcript.js';
import { sha256Hex } from '../../game/dice/hash.js';
import { bySeat, opponentOf, type Step } from '../../game/rules/index.js';

const ID_LENGTH = 24;
const CUBE_ACTS = ['doubled', 'took', 'dropped'] as const;
const ACT = /^([wb]) (?:([a-z]+)|([1-6])([1-6])((?: \d\d?\/\d\d?){0,4}))$/;

/**
 * The same for a match in any format, whoever is called white, and in whatever order a play's steps are written.
 * Stored entries go by it, so it may never change.
 */
export function idOf({ variant, games }: Transcript): string {
  const facts = games.flatMap(({ acts }) =>
    acts.map((act) => [
      act.before.sides[act.seat],
      act.before.sides[opponentOf(act.seat)],
      act.type === 'played' ? act.roll.toSorted() : act.type,
    ]),
  );
  return sha256Hex(JSON.stringify([variant, facts])).slice(0, ID_LENGTH);
}

function packAct(act: Act): string {
  const words =
    act.type === 'played' ? [act.roll.join(''), ...act.steps.map((step) => step.join('/'))] : [act.type];
  return [act.seat[0], ...words].join(' ');
}

function packGame({ score, acts, winner, points }: GameTranscript): PackedGame {
  const table = acts[0]?.before;
  const [cube, crawford] = [Boolean(table?.cube), Boolean(table?.crawford)];
  return { score, cube, crawford, acts: acts.map(packAct).join(), winner, points };
}

export function pack({ source, variant, length, jacoby, names, games }: Transcript): PackedMatch {
  const shortNames = bySeat((seat) => names[seat].slice(0, PROGRESS_LIMITS.nameLength));
  return { source, variant, length, jacoby, names: shortNames, games: games.map(packGame) };
}

function replay(recorder: GameRecorder, text: string): void {
  const [, initial, word, first, second, play = ''] = ACT.exec(text) ?? [];
  const seat = initial === 'w' ? 'white' : 'black';
  const cubeAct = CUBE_ACTS.find((known) => known === word);
  const steps = [...play.matchAll(/(\d+)\/(\d+)/g)].map(([, from, to]): Step => [Number(from), Number(to)]);
  if (cubeAct) recorder.handleCube(cubeAct, seat, text);
  else if (first) recorder.play(seat, [Number(first), Number(second)], steps, text);
  else throw new ReviewError('unreadable-line', text.slice(0, 100), recorder.place);
}

/** Holds every act to the rules again. Throws a `ReviewError`. */
export function unpack({ games, ...match }: PackedMatch): Transcript {
  const acts = games.map((game) => game.acts.split(',').filter(Boolean));
  checkCount(acts.flat().length, REVIEW_LIMITS.acts, 'max-plays');
  const unpackGame = ({ score, cube, crawford, winner, points }: PackedGame, at: number): GameTranscript => {
    const stake = { length: match.length || ENDLESS, points: score, crawford };
    const recorder = new GameRecorder(at + 1, match.variant, cube, stake);
    for (const act of acts[at] ?? []) replay(recorder, act);
    return { ...recorder.finish(), winner, points };
  };
  return { ...match, games: games.map(unpackGame) };
}
