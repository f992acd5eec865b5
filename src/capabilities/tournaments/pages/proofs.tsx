import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { API } from '../../../protocol/index.js';
import { useText } from '../../../web/i18n.js';
import { Notice } from '../../../web/ui/notice.js';
import { commitmentTo, drawOrder } from '../rules/draw.js';
import { badgeOf } from './attend.js';
import type { Shown } from './parts.js';
import { tournamentText } from './text.js';

function DrawCheck({ view: { id, drawn, entrants } }: Shown): ReactNode {
  const t = useText(tournamentText);
  if (!drawn) return <p>{t('drawPromised')}</p>;
  const { commitment, randomness } = badgeOf(id);
  const closed = entrants.flatMap((one) =>
    drawn.order.includes(one.number) ? { entrant: one.number, randomness: one.randomness ?? '' } : [],
  );
  const holds =
    commitmentTo(drawn.secret) === commitment &&
    drawOrder(drawn.secret, closed).join() === drawn.order.join();
  const own = String(closed.some((one) => one.randomness === randomness));
  return <Notice tone={holds ? 'good' : 'bad'}>{holds ? t('drawHolds', { own }) : t('drawFails')}</Notice>;
}

export function Proofs({ view }: Shown): ReactNode {
  const t = useText(tournamentText);
  const { id, stage, terms, commitment, drawn } = view;
  const file = (name: string): string => `${API}/tournaments/${id}/${name}`;
  return (
    <section className="card stack tight proofs">
      <h2>{t('draw')}</h2>
      <DrawCheck view={view} />
      <p className="muted small">
        {t('drawBias')} <code>{commitment}</code>
      </p>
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
