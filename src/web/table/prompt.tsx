import { Lightbulb } from 'lucide-react';
import type { ReactNode } from 'react';
import { type MatchState, seatOnClock } from '../../match/index.js';
import type { Seat } from '../../rules/index.js';
import { useText } from '../i18n.js';
import { isToAct } from './assists.js';
import type { Gesture } from './lessons.js';
import { type TableText, tableText } from './text.js';
import type { Moment } from './use-look-back.js';
import type { OwnTurn } from './use-turn.js';
import { namesOf } from './wording.js';

interface PromptProps {
  readonly state: MatchState;
  readonly seat: Seat | null;
  readonly turn: OwnTurn;
  readonly moment: Moment | undefined;
  /** Why the last thing tried did not work. */
  readonly complaint: string | undefined;
  /** What the player asked to be told. */
  readonly advice: string | undefined;
  readonly lesson: Gesture | undefined;
}

function describeWait(t: TableText, { state, seat, turn, moment }: PromptProps): string {
  const { table } = state;
  if (moment)
    return t(isToAct(state, seat) ? 'lookingBackOnTurn' : 'lookingBack', { game: moment.game.game });
  if (state.stage !== 'play') return '';
  if (table.phase === 'draw') return t('drawing');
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
  const { complaint, advice, lesson } = props;
  const tip = advice ?? (lesson && t(`lesson-${lesson}`));
  const kind = complaint ? 'complaint' : tip ? 'tip' : 'plain';
  return (
    <p className="prompt" role="status" data-kind={kind}>
      {kind === 'tip' && <Lightbulb />}
      <span>{complaint ?? tip ?? describeWait(t, props)}</span>
    </p>
  );
}
