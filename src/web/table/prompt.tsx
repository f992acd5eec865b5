import { Lightbulb } from 'lucide-react';
import type { ReactNode } from 'react';
import type { GameStory } from '../../formats/story.js';
import { actorOf, diceWait, type MatchState, seatOnClock } from '../../game/match/index.js';
import type { MatchCommand } from '../../game/protocol/index.js';
import { opponentOf, type Seat } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import { useHasLasted } from '../ui/use-has-lasted.js';
import { isToAct } from './assists.js';
import type { Gesture } from './lessons.js';
import { type TableText, tableText } from './text.js';
import type { PastPosition } from './use-look-back.js';
import type { Question } from './use-question.js';
import type { OwnTurn } from './use-turn.js';
import { namesOf, notation, winName } from './wording.js';

interface PromptProps {
  readonly state: MatchState;
  readonly game: GameStory | undefined;
  readonly seat: Seat | null;
  readonly turn: OwnTurn;
  readonly moment: PastPosition | undefined;
  readonly question: Question | undefined;
  /** What the player has done, and the server has yet to answer. */
  readonly pending: MatchCommand | undefined;
  readonly isOffline: boolean;
  /** Why the last thing tried did not work. */
  readonly complaint: string | undefined;
  /** What the player asked to be told. */
  readonly advice: MatchCommand | undefined;
  readonly lesson: Gesture | undefined;
}

/** A server that is there answers sooner than this, and so does a device with its half of a throw. */
const LATE_MS = 1500;

function describeWait(
  t: TableText,
  { state, seat, turn, moment, pending }: PromptProps,
  isLate: boolean,
): string {
  const { table } = state;
  if (moment)
    return t(isToAct(state, seat) ? 'lookingBackOnTurn' : 'lookingBack', { game: moment.game.game });
  if (state.stage !== 'play') return '';
  const [awaited] = diceWait(state)?.from ?? [];
  if (awaited && isLate)
    return awaited === seat ? t('diceWaitHere') : t('diceWait', { name: namesOf(state)[awaited] });
  if (table.phase === 'draw') return t('drawing');
  if (awaited) return t('rolling');
  if (!isToAct(state, seat))
    return t('waitingFor', { name: namesOf(state)[seatOnClock(state) ?? table.turn] });
  if (turn.stopFinishing) return t('finishing');
  if (!turn.draft) return t(turn.double ? 'rollOrDouble' : 'yourRoll');
  if (pending?.type === 'play') return t('moveMade');
  if (turn.draft.options.length > 0) return t(turn.assist ? 'forcedMove' : 'yourMove');
  return t(turn.draft.previous ? 'turnComplete' : 'noLegalMove');
}

function describeOffer(t: TableText, state: MatchState): string | undefined {
  const { resignation, variant, cube, phase } = state.table;
  if (state.stage !== 'play') return undefined;
  const stake = cube?.value ?? 1;
  const name = namesOf(state)[opponentOf(actorOf(state.table))];
  if (!resignation) return phase === 'doubled' ? t('doubleOffer', { name, value: stake * 2 }) : undefined;
  const { value } = resignation;
  return t('resignationOffer', { name, win: winName(t, variant, value), points: value * stake });
}

function describeQuestion(t: TableText, { table }: MatchState, { intent, warning }: Question): string {
  const stake = table.cube?.value ?? 1;
  return (
    warning ??
    t(`ask-${intent.type}`, {
      doubled: stake * 2,
      points: stake * (table.resignation?.value ?? 1),
      play: intent.type === 'play' ? notation(t, table, intent.steps) : '',
    })
  );
}

function describeAdvice(t: TableText, { table }: MatchState, advice: MatchCommand): string {
  return advice.type === 'play'
    ? t('hintPlay', { play: notation(t, table, advice.steps) })
    : t('hintGiven', { command: advice.type.replace('-', '_') });
}

/** From the opponent's refusal of the player's resignation until the player has made their next move. */
function wasDeclined({ game, seat, state }: PromptProps): boolean {
  const refusal = game?.actions.findLast((action) => action.type === 'resignation-declined');
  if (!refusal || !seat || refusal.seat === seat || state.stage !== 'play') return false;
  const { turn, turnsPlayed } = refusal.before;
  return state.table.turnsPlayed < turnsPlayed + (turn === seat ? 1 : 2);
}

/** One line on what the game waits for. Its height is fixed, so that no words move anything. */
export function Prompt(props: PromptProps): ReactNode {
  const t = useText(tableText);
  const { state, moment, question, pending, isOffline, complaint, advice, lesson } = props;
  const isLate = useHasLasted(diceWait(state) && state.seq, LATE_MS);
  const isUnsent = useHasLasted(pending && state.seq, LATE_MS) || (pending && isOffline);
  const wait = describeWait(t, props, isLate);
  const lines = [
    ['question', question && describeQuestion(t, state, question)],
    ['news', isUnsent && t('unsent', { command: pending?.type ?? '' })],
    ['complaint', complaint],
    ['tip', advice && describeAdvice(t, state, advice)],
    ['question', !moment && describeOffer(t, state)],
    ['news', !moment && wasDeclined(props) && `${t('resignationDeclined')} ${wait}`],
    ['tip', lesson && t(`lesson-${lesson}`)],
  ] as const;
  const [kind, line] = lines.find(([, words]) => words) ?? ['plain', wait];
  return (
    <p className="prompt" role="status" data-kind={kind}>
      {kind === 'tip' && <Lightbulb />}
      <span>{line}</span>
    </p>
  );
}
