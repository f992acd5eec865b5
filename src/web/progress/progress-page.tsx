import './progress.css';
import { type ReactNode, useMemo, useState } from 'react';
import { Link } from 'wouter';
import type { Variant } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import { ReviewTabs } from '../review/review-tabs.js';
import { ErrorNotice, Loading, Notice } from '../ui/notice.js';
import { PageHeading } from '../ui/page-heading.js';
import { VariantChoice } from '../ui/variant-choice.js';
import { AgendaLine } from './agenda-line.js';
import { DataCard } from './data-card.js';
import { isRated, type KeptMatch } from './history.js';
import { KindsCard } from './kinds-card.js';
import { MatchList } from './match-list.js';
import { useOwner } from './owner.js';
import { RatingCard } from './rating-card.js';
import { useFailedReviews } from './reviewing.js';
import { progressText } from './text.js';
import { matchesOf, useAgenda, useHistory } from './use-history.js';

function ProblemsCard({ matches, variant }: { matches: readonly KeptMatch[]; variant: Variant }): ReactNode {
  const [t, agenda] = [useText(progressText), useAgenda(matches)];
  return (
    <section className="card row spread">
      <div>
        <h2>{t('problems')}</h2>
        <p className="muted">
          <AgendaLine agenda={agenda} />
        </p>
      </div>
      {agenda.repeats.length + agenda.fresh.length > 0 && (
        <Link className="button primary" href={`/progress/${variant}/problems`}>
          {t('solve')}
        </Link>
      )}
    </section>
  );
}

function NoMatches(): ReactNode {
  const t = useText(progressText);
  return (
    <section className="card stack">
      <p>{t('empty')}</p>
      <div className="row">
        <Link className="button primary" href="/">
          {t('play')}
        </Link>
        <Link className="button" href="/review">
          {t('addFile')}
        </Link>
      </div>
    </section>
  );
}

/** The two games are never added up. It opens on the one that was played last. */
function Overview({ history }: { history: readonly KeptMatch[] }): ReactNode {
  const t = useText(progressText);
  const [chosen, setChosen] = useState<Variant>();
  const variant = chosen ?? history[0]?.match.variant ?? 'backgammon';
  const matches = useMemo(() => matchesOf(history, variant), [history, variant]);
  const rated = useMemo(() => matches.filter(isRated), [matches]);
  const failed = useFailedReviews();
  const waiting = matches.filter(({ id, isReviewed }) => !isReviewed && !failed.includes(id)).length;
  const unclaimed = matches.filter(({ player }) => player === 'unknown').length;
  return (
    <>
      <VariantChoice value={variant} onChange={setChosen} />
      {waiting > 0 && <Loading>{t('waiting', { count: waiting })}</Loading>}
      {unclaimed > 0 && <Notice>{t('unclaimed', { count: unclaimed })}</Notice>}
      {rated.length > 0 && (
        <>
          <ProblemsCard matches={matches} variant={variant} />
          <div className="progress-columns">
            <RatingCard matches={rated} />
            <KindsCard matches={rated} />
          </div>
        </>
      )}
      {matches.length > 0 ? <MatchList matches={matches} /> : <NoMatches />}
      <DataCard history={history} />
    </>
  );
}

export default function ProgressPage(): ReactNode {
  const [t, owner] = [useText(progressText), useOwner()];
  const { value: history, error, isLoading } = useHistory();
  return (
    <div className="page">
      <ReviewTabs />
      <PageHeading title={t('title')} lead={t('lead')} />
      <ErrorNotice error={error} />
      {isLoading && <Loading />}
      {history && <Overview key={owner} history={history} />}
    </div>
  );
}
