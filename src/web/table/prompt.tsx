import { Lightbulb } from 'lucide-react';
import type { ReactNode } from 'react';
import { diceWait, type MatchState, seatOnClock } from '../../game/match/index.js';
import type { Seat } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import { useHasLasted } from '../ui/use-has-lasted.js';
import { isToAct } from './assists.js';
import type { Gesture } from './lessons.js';
import { type TableText, tableText } from './text.js';
import type { PastPosition } from './use-look-back.js';
import type { OwnTurn } from './use-turn.js';
import { namesOf } from './wording.js';

interface PromptProps {
  readonly state: MatchState;
  readonly seat: Seat | null;
  readonly turn: OwnTurn;
  readonly moment: PastPosition | undefined;
  /** Why the last thing tried did not work. */
  readonly complaint: string | undefined;
  /** What the player asked to be told. */
  readonly advice: string | undefined;
  readonly lesson: Gesture | undefined;
}

/** A device that is there does its half of a throw sooner than this. */
const LATE_MS = 1500;

function describeWait(t: TableText, { state, seat, turn, moment }: PromptProps, isLate: boolean): string {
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
  if (table.resignation || table.phase === 'doubled') return t('yourAnswer');
  if (turn.stopFinishing) return t('finishing');
  if (!turn.draft) return t(turn.double ? 'rollOrDouble' : 'yourRoll');
  if (turn.draft.options.length > 0) return t(turn.assist ? 'forcedMove' : 'yourMove');
  return t(turn.draft.previous ? 'turnComplete' : 'noLegalMove');
}

/** One line on what the game waits for. Its height is fixed, so that no words move anything. */
export function Prompt(props: PromptProps): ReactNode {
  const t = useText(tableText);
  const { state, complaint, advice, lesson } = props;
  const isLate = useHasLasted(diceWait(state) && state.seq, LATE_MS);
  const tip = advice ?? (lesson && t(`lesson-${lesson}`));
  const kind = complaint ? 'complaint' : tip ? 'tip' : 'plain';
  return (
    <p className="prompt" role="status" data-kind={kind}>
      {kind === 'tip' && <Lightbulb />}
      <span>{complaint ?? tip ?? describeWait(t, props, isLate)}</span>
    </p>
  );
}
