import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { API } from '../../game/protocol/index.js';
import { useText } from '../i18n.js';
import { Notice } from '../ui/notice.js';
import { badgeOf, witness } from './attend.js';
import type { ViewProps } from './parts.js';
import { tournamentText } from './text.js';

/** An alarm stands at the top of the page. */
function DrawCheck({ view }: ViewProps): ReactNode {
  const t = useText(tournamentText);
  if (!view.drawn) return <p>{t('drawPromised')}</p>;
  if (witness(view).alarm) return null;
  const { randomness } = badgeOf(view.id);
  const own = view.drawn.order.some((entrant) => view.entrants[entrant - 1]?.randomness === randomness);
  return <Notice tone="good">{t('drawHolds', { own: String(own) })}</Notice>;
}

export function Proofs({ view }: ViewProps): ReactNode {
  const t = useText(tournamentText);
  const { id, stage, terms, commitment, drawn } = view;
  const file = (name: string): string => `${API}/tournaments/${id}/${name}`;
  return (
    <section className="card stack tight">
      <h2>{t('draw')}</h2>
      <DrawCheck view={view} />
      <details className="deeper">
        <summary>{t('drawSteered')}</summary>
        <p className="muted small">
          {t('drawBias')} <code>{commitment}</code>
        </p>
      </details>
      {drawn && (stage === 'finished' || stage === 'cancelled') && (
        <>
          <div className="row">
            <a className="button primary" href={file('evidence.zip')} download>
              {t('evidence')}
            </a>
            <a className="button" href={file('standings.csv')} download>
              {t('csv')}
            </a>
            {terms.variant === 'backgammon' && (
              <a className="button" href={file('matches.zip')} download>
                {t('mat')}
              </a>
            )}
          </div>
          <Link href="/verify">{t('evidenceHint')}</Link>
        </>
      )}
    </section>
  );
}
