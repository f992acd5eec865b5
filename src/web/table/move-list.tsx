import './move-list.css';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Call, DrawRound, GameStory, TurnTaken } from '../../formats/story.js';
import { decidingDice } from '../../game/match/index.js';
import { Die } from '../board/die.js';
import { useText } from '../i18n.js';
import { tableText } from './text.js';
import { describeCall, describeDraw, describeEnd, type Names, notation } from './wording.js';

/** As much of a game's story as it takes to list and replay it. */
export type ToldGame = Pick<GameStory, 'draw' | 'actions' | 'table' | 'end'>;

export function DrawDice({ round }: { round: DrawRound }): ReactNode {
  const { white, black } = decidingDice(round.throws);
  return (
    <span className="dice-pair">
      <Die seat="white" value={white} />
      <Die seat="black" value={black} />
    </span>
  );
}

function Action({ action, names }: { action: TurnTaken | Call; names: Names }): ReactNode {
  const t = useText(tableText);
  if (action.type !== 'turn')
    return <em className="move-call">{`${names[action.seat]} ${describeCall(t, action)}`}</em>;
  return (
    <>
      <span className="move-number">{action.number}</span>
      <span className="visually-hidden">{names[action.seat]}</span>
      <span className="dice-pair">
        <Die seat={action.seat} value={action.dice[0]} />
        <Die seat={action.seat} value={action.dice[1]} />
      </span>
      <span translate="no">{action.steps && notation(t, action.before, action.steps)}</span>
    </>
  );
}

interface MoveListProps {
  readonly game: ToldGame | undefined;
  readonly names: Names;
  /** The event whose action is on the board. Without one, the list follows the game. */
  readonly selected?: number | undefined;
  /** An event to mark as wrong. */
  readonly flagged?: number | undefined;
  onSelect(seq: number): void;
}

export function MoveList({ game, names, selected, flagged, onSelect }: MoveListProps): ReactNode {
  const t = useText(tableText);
  const scroller = useRef<HTMLElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: these two move the row that must stay in sight
  useEffect(() => {
    const list = scroller.current;
    const row = list?.querySelector<HTMLElement>('[aria-current=true]');
    // Not scrollIntoView, which would also pull the page away from the board.
    list?.scrollTo({
      top: row ? row.offsetTop - list.clientHeight / 2 : selected === undefined ? list.scrollHeight : 0,
    });
  }, [game?.actions.length, game?.end, selected]);

  const end = game && describeEnd(t, names, game);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section ref={scroller} className="move-list" aria-label={t('moves')} tabIndex={0}>
      <ol>
        {game?.draw.map((round) => (
          <li key={`draw ${round.seq}`} className="move" data-flagged={round.seq === flagged}>
            <span className="move-number" />
            <DrawDice round={round} />
            <span className="muted">{describeDraw(t, names, round)}</span>
          </li>
        ))}
        {game?.actions.map((action) => (
          <li key={action.seq}>
            <button
              type="button"
              className="move"
              tabIndex={-1}
              aria-current={action.seq === selected}
              data-flagged={action.seq === flagged}
              onClick={() => onSelect(action.seq)}
            >
              <Action action={action} names={names} />
            </button>
          </li>
        ))}
        {end && <li className="move-result">{end}</li>}
      </ol>
    </section>
  );
}
