import './replay.css';
import { ArrowUpDown, ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { opponentOf, type Seat } from '../../game/rules/index.js';
import { Board, useView } from '../board/board.js';
import { useText } from '../i18n.js';
import { IconButton } from '../ui/icon-button.js';
import { MoveList, type ToldGame } from './move-list.js';
import { sceneAfter } from './position.js';
import { tableText } from './text.js';
import { describePosition, type Names, speak } from './wording.js';

interface ReplayProps {
  readonly game: ToldGame;
  readonly names: Names;
  /** The board shows the game as of this event. 0 is its start. */
  readonly seq: number;
  readonly bottom?: Seat;
  /** An event to mark as wrong in the move list. */
  readonly flagged?: number | undefined;
  onSeek(seq: number): void;
}

/** A game on a read-only board, move by move. */
export function Replay({ game, names, seq, bottom = 'white', flagged, onSeek }: ReplayProps): ReactNode {
  const t = useText(tableText);
  const [isFlipped, setIsFlipped] = useState(false);
  const { actions, table } = game;
  const view = useView(table.variant, isFlipped ? opponentOf(bottom) : bottom);
  const index = actions.findLastIndex((action) => action.seq <= seq);
  const action = actions[index];
  const scene = sceneAfter(game, index);
  const seek = (to: number): void => onSeek(actions[Math.min(to, actions.length - 1)]?.seq ?? 0);
  const onKeyDown = (event: KeyboardEvent): void => {
    const to = { ArrowLeft: index - 1, ArrowRight: index + 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    seek(to);
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come up from the buttons inside
    <div className="replay" onKeyDown={onKeyDown}>
      <Board view={view} label={describePosition(t, names, scene.sides)} {...scene} />
      <div className="replay-side">
        <div className="replay-controls">
          <IconButton icon={ChevronFirst} label={t('first')} onClick={() => seek(-1)} />
          <IconButton icon={ChevronLeft} label={t('previous')} onClick={() => seek(index - 1)} />
          <IconButton icon={ChevronRight} label={t('next')} onClick={() => seek(index + 1)} />
          <IconButton icon={ChevronLast} label={t('last')} onClick={() => seek(actions.length)} />
          <IconButton icon={ArrowUpDown} label={t('flip')} onClick={() => setIsFlipped(!isFlipped)} />
        </div>
        <MoveList game={game} names={names} selected={action?.seq ?? 0} flagged={flagged} onSelect={onSeek} />
      </div>
      <p className="visually-hidden" aria-live="polite">
        {action && speak(t, names, action)}
      </p>
    </div>
  );
}
