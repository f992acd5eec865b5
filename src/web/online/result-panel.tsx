import { type ReactNode, Suspense } from 'react';
import { Link } from 'wouter';
import type { MatchClient } from '../../client/match-client.js';
import type { MatchView } from '../../client/view.js';
import { opponentOf } from '../../rules/index.js';
import { Slot } from '../extensions.js';
import { useText } from '../i18n.js';
import { namesOf } from '../table/wording.js';
import { Loading, Notice } from '../ui/notice.js';
import { VerdictLink } from './lazy-honesty.js';
import { Rematch } from './rematch.js';
import { onlineText } from './text.js';

interface ResultPanelProps {
  readonly client: MatchClient;
  readonly view: MatchView;
  readonly token: string | undefined;
}

export function ResultPanel({ client, view, token }: ResultPanelProps): ReactNode {
  const t = useText(onlineText);
  const { seat, state } = view;
  const { outcome, abortReason, binding } = state;
  const names = namesOf(state);
  const winner = outcome?.winner;
  return (
    <div className="stack result-panel">
      <div role="status">
        <h2>
          {!winner ? t('noWinner') : winner === seat ? t('youWin') : t('wins', { name: names[winner] })}
        </h2>
        {outcome && (
          <p className="muted">
            {t(`by-${outcome.reason}`, {
              loser: winner ? names[opponentOf(winner)] : t('everybody'),
              won: state.score.points[winner ?? 'white'],
              lost: state.score.points[opponentOf(winner ?? 'white')],
            })}
          </p>
        )}
      </div>
      {abortReason !== null && <Notice tone="warn">{abortReason}</Notice>}
      {binding && (
        <Suspense fallback={<Loading>{t('checking')}</Loading>}>
          <VerdictLink client={client} />
        </Suspense>
      )}
      <Slot name="result" given={{ view }} />
      <div className="stack tight">
        <Rematch client={client} view={view} token={token} />
        <Link href="/" className="button">
          {t('newMatch')}
        </Link>
      </div>
    </div>
  );
}
