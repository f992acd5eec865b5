import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { analysisAddress } from '../../engine/analysis/address.js';
import { type Action, type Advanced, advance, bestAction, canDouble } from '../../engine/analysis/advance.js';
import { type MatchPosition, tableAt } from '../../engine/analysis/match-position.js';
import { actorOf, positionOf } from '../../game/match/index.js';
import { legalPlays, type Seat } from '../../game/rules/index.js';
import { pause } from '../computer/computer.js';
import { useText } from '../i18n.js';
import { useHoldBackground } from '../progress/quiet.js';
import { tableText } from '../table/text.js';
import { describeResult, notation } from '../table/wording.js';
import { ErrorNotice } from '../ui/notice.js';
import { PositionBoard } from './position-board.js';
import { PositionFacts } from './position-facts.js';
import { randomThrow } from './random-throw.js';
import { useSeatNames } from './seat-names.js';
import { analysisText } from './text.js';
import type { Analyse } from './use-analyse.js';

interface Taken {
  readonly before: MatchPosition;
  readonly action: Action;
}

export function playOnAddress(position: MatchPosition, seat: Seat): string {
  return `${analysisAddress(position)}&as=${seat}`;
}

function actorAt(position: MatchPosition): Seat {
  return actorOf(tableAt(position));
}

function hasPlay(position: MatchPosition): boolean {
  const { variant, turn, roll } = position;
  return roll !== null && legalPlays(variant, positionOf(tableAt(position), turn), roll).length > 0;
}

function ComputersAction({ before, action }: Taken): ReactNode {
  const [t, table] = [useText(analysisText), useText(tableText)];
  if (action.type === 'took') return t('computerTook');
  if (action.type !== 'played') return null;
  const play = notation(table, tableAt(before), action.steps);
  return t('computerPlayed', { roll: before.roll?.join('-') ?? '', play });
}

function actionsAt(position: MatchPosition): ('roll' | 'double' | 'take' | 'drop' | 'goOn')[] {
  if (position.isDoubled) return ['take', 'drop'];
  if (position.roll) return hasPlay(position) ? [] : ['goOn'];
  return canDouble(position) ? ['roll', 'double'] : ['roll'];
}

const ACTIONS = {
  roll: () => ({ type: 'thrown', dice: randomThrow() }),
  double: () => ({ type: 'doubled' }),
  take: () => ({ type: 'took' }),
  drop: () => ({ type: 'dropped' }),
  goOn: () => ({ type: 'played', steps: [] }),
} satisfies Record<string, () => Action>;

interface PlayOnProps {
  readonly start: MatchPosition;
  readonly seat: Seat;
  readonly analyse: Analyse;
}

/** One game against the computer. The address follows it, so a reload takes it up where it stood. */
export function PlayOn({ start, seat, analyse }: PlayOnProps): ReactNode {
  const [t, table, names] = [useText(analysisText), useText(tableText), useSeatNames()];
  const [, navigate] = useLocation();
  const [first] = useState(start);
  const [{ position, result }, setNow] = useState<Advanced>({ position: start, result: null });
  const [taken, setTaken] = useState<readonly Taken[]>([]);
  const [error, setError] = useState<unknown>();
  const isOwn = !result && actorAt(position) === seat;
  useHoldBackground(!result, position);

  const show = (now: Advanced, history: readonly Taken[]): void => {
    setNow(now);
    setTaken(history);
    setError(undefined);
    if (!now.result) navigate(playOnAddress(now.position, seat), { replace: true });
  };
  const act = (action: Action): void =>
    show(advance(position, action), [...taken, { before: position, action }]);
  const actForComputer = useEffectEvent(act);
  useEffect(() => {
    if (result || isOwn) return undefined;
    const life = new AbortController();
    const decide = async (): Promise<Action> =>
      actionsAt(position).join() === 'roll'
        ? ACTIONS.roll()
        : bestAction(position, await analyse(position), randomThrow);
    Promise.all([decide(), pause()]).then(
      ([action]) => life.signal.aborted || actForComputer(action),
      (failure) => life.signal.aborted || setError(failure),
    );
    return () => life.abort();
  }, [position, result, isOwn, analyse]);

  const lastOwn = taken.findLastIndex(
    ({ before, action }) => actorAt(before) === seat && action.type !== 'thrown',
  );
  const undone = taken[lastOwn]?.before;
  const answer = taken.slice(lastOwn + 1).findLast(({ action }) => action.type !== 'thrown');
  return (
    <div className="analysis-stage">
      <PositionBoard
        position={position}
        bottom={seat}
        onPlay={isOwn && position.roll ? (steps) => act({ type: 'played', steps }) : undefined}
        onRoll={isOwn && actionsAt(position).includes('roll') ? () => act(ACTIONS.roll()) : undefined}
      />
      <div className="stack">
        <div className="row analysis-actions">
          {(isOwn ? actionsAt(position) : []).map((name, at) => (
            <button
              key={name}
              type="button"
              className={at === 0 ? 'button primary' : 'button'}
              onClick={() => act(ACTIONS[name]())}
            >
              {name === 'goOn' ? t(name) : table(name)}
            </button>
          ))}
        </div>
        <div role="status" className="stack tight">
          {result ? <h2>{describeResult(table, names, result)}</h2> : <PositionFacts position={position} />}
          <p>{answer && <ComputersAction {...answer} />}</p>
          {isOwn && position.roll && <p>{table(hasPlay(position) ? 'yourMove' : 'noLegalMove')}</p>}
        </div>
        <ErrorNotice error={error} />
        <div className="row">
          <Link className="button compact" href={analysisAddress(result ? first : position)}>
            {t(result ? 'backToAnalysis' : 'analyseThis')}
          </Link>
          {undone && (
            <button
              type="button"
              className="button compact"
              onClick={() => show({ position: undone, result: null }, taken.slice(0, lastOwn))}
            >
              {t('takeBack')}
            </button>
          )}
        </div>
        <p className="small muted">
          {t('playingOn', { seat })}. {t('practice')}
        </p>
      </div>
    </div>
  );
}
