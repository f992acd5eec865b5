import type { ReactNode } from 'react';
import type { MatchState } from '../../../game/match/index.js';
import { opponentOf, type Seat } from '../../../game/rules/index.js';
import { useText } from '../../i18n.js';
import { resultText } from './text.js';

/** Who won an ended match, and how. */
export function Outcome({ state, seat }: { state: MatchState; seat: Seat | null }): ReactNode {
  const t = useText(resultText);
  const { result, score } = state;
  const winner = result?.winner;
  const nameOf = (player: Seat): string => state[player]?.name ?? '';
  return (
    <div role="status">
      <h2>{!winner ? t('noWinner') : winner === seat ? t('youWin') : t('wins', { name: nameOf(winner) })}</h2>
      {result && (
        <p className="muted">
          {t(`by-${result.reason}`, {
            loser: winner ? nameOf(opponentOf(winner)) : t('everybody'),
            won: score.points[winner ?? 'white'],
            lost: score.points[opponentOf(winner ?? 'white')],
          })}
        </p>
      )}
    </div>
  );
}
