import type { ReactNode } from 'react';
import { clocksNow, type MatchState, seatOnClock } from '../../match/index.js';
import type { Player } from '../../protocol/index.js';
import { pipCount, type Seat, type Side } from '../../rules/index.js';
import { useText } from '../i18n.js';
import { usePreferences } from '../preferences.js';
import { formatClock } from '../ui/format-clock.js';
import { PlayerName } from '../ui/player-name.js';
import { useNow } from '../ui/use-now.js';
import { tableText } from './text.js';

const LOW_RESERVE_MS = 20_000;

function Clock({ state, seat, skew }: { state: MatchState; seat: Seat; skew: number }): ReactNode {
  const t = useText(tableText);
  const isRunning = seatOnClock(state) === seat;
  const left = clocksNow(state, useNow(isRunning) + skew)?.[seat];
  if (!left) return null;
  return (
    <div
      className="clock"
      role="timer"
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
  /** Left out where there is no connection to speak of. */
  readonly isConnected: boolean | undefined;
}

const NOBODY: Player = { name: '…', bot: false };

export function PlayerBar({ state, seat, side, edge, skew, isConnected }: PlayerBarProps): ReactNode {
  const t = useText(tableText);
  const showPips = usePreferences((preferences) => preferences.showPips);
  const { points, length } = state.score;
  return (
    <div className={`player-bar ${edge}`} data-active={seatOnClock(state) === seat}>
      <span
        className={`player-score ${seat}`}
        role="img"
        aria-label={t('score', { points: points[seat], length })}
      >
        {points[seat]}
      </span>
      <div className="player-about">
        <PlayerName player={state[seat] ?? NOBODY} />
        <div className="player-facts">
          {showPips && <span>{t('pips', { count: pipCount(side) })}</span>}
          {isConnected !== undefined && (
            <span className="presence" data-tone={isConnected ? 'good' : 'bad'}>
              {t(isConnected ? 'online' : 'offline')}
            </span>
          )}
        </div>
      </div>
      <Clock state={state} seat={seat} skew={skew} />
    </div>
  );
}
