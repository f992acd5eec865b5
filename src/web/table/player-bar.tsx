import type { ReactNode } from 'react';
import { clocksNow, type MatchState, seatedPlayer, seatOnClock } from '../../game/match/index.js';
import type { Player } from '../../game/protocol/index.js';
import { pipCount, type Seat, type Side } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import { usePreferences } from '../preferences.js';
import { formatClock } from '../ui/format-clock.js';
import { PlayerName } from '../ui/player-name.js';
import { useNow } from '../ui/use-now.js';
import { tableText } from './text.js';

const LOW_RESERVE_MS = 20_000;

/** It runs on when the link is down, as the real one does. */
function Clock({ state, seat, skew }: PlayerBarProps): ReactNode {
  const t = useText(tableText);
  const isRunning = seatOnClock(state) === seat;
  const now = useNow(isRunning) + skew;
  const left = clocksNow(state, now)?.[seat];
  if (!left || state.terms.clock?.preset === 'none') return null;
  return (
    <div
      className="clock"
      role="timer"
      translate="no"
      aria-label={t('clock', { name: state[seat]?.name ?? '' })}
      data-running={isRunning}
      data-low={left.reserve < LOW_RESERVE_MS}
    >
      {isRunning && left.delay > 0 && <small>+{Math.ceil(left.delay / 1000)}</small>}
      {formatClock(left.reserve)}
    </div>
  );
}

interface PlayerBarProps {
  readonly state: MatchState;
  readonly seat: Seat;
  readonly side: Side;
  readonly edge: 'top' | 'bottom';
  readonly skew: number;
  readonly showsClock: boolean;
  /** Left out where there is no connection to speak of. */
  readonly isConnected: boolean | undefined;
}

const NOBODY: Player = { name: '…', bot: false };

export function PlayerBar(props: PlayerBarProps): ReactNode {
  const { state, seat, side, edge, isConnected } = props;
  const t = useText(tableText);
  const showPips = usePreferences((preferences) => preferences.showPips);
  const { points, length } = state.score;
  const isCrawford = state.stage === 'play' && state.table.crawford && state.table.away[seat] === 1;
  return (
    <div className={`player-bar ${edge}`} data-active={seatOnClock(state) === seat}>
      <span
        className={`player-score ${seat}`}
        role="img"
        aria-label={t('score', { points: points[seat], length })}
      >
        {points[seat]}
        {length > 1 && <small>/{length}</small>}
      </span>
      <PlayerName player={seatedPlayer(state, seat) ?? NOBODY} />
      <div className="player-facts">
        {showPips && <span>{t('pips', { count: pipCount(side) })}</span>}
        {isConnected === false ? (
          <strong className="absence">{t('offline')}</strong>
        ) : (
          isCrawford && <strong>{t('crawford')}</strong>
        )}
      </div>
      {props.showsClock && <Clock {...props} />}
    </div>
  );
}
