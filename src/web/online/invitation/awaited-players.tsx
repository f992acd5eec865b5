import './invitation.css';
import type { ReactNode } from 'react';
import { diceWait } from '../../../game/match/index.js';
import { isConnected, type MatchView } from '../../../sdk/view.js';
import { useText } from '../../i18n.js';
import { formatClock } from '../../ui/format-clock.js';
import { Loading } from '../../ui/notice.js';
import { useNow } from '../../ui/use-now.js';
import { invitationText } from './text.js';

/** A device that is at the table does its part sooner than this. */
const USUAL_MS = 5000;
const COUNTED_DOWN_MS = 60 * 60_000;

/** While a game waits for a player's device: whose, and for how much longer. */
export function AwaitedPlayers({ view }: { view: MatchView }): ReactNode {
  const t = useText(invitationText);
  const now = useNow(true) + view.skew;
  const { state, seat } = view;
  const missing = diceWait(state)?.from.find(
    (awaited) => awaited !== seat && (!isConnected(view, awaited) || now - state.at > USUAL_MS),
  );
  if (!missing) return <Loading>{t('preparing')}</Loading>;
  const name = state[missing]?.name ?? '';
  const leftMs = Math.max(0, (state.timerAt ?? now) - now);
  return (
    <div className="stack tight awaited-players">
      <h2 role="status">{t(isConnected(view, missing) ? 'waitingFor' : 'isAway', { name })}</h2>
      {leftMs < COUNTED_DOWN_MS && (
        <p className="muted" role="timer">
          {t(state.binding || state.hasStakes ? 'forfeitsIn' : 'cancelledIn', {
            name,
            time: formatClock(leftMs),
          })}
        </p>
      )}
    </div>
  );
}
