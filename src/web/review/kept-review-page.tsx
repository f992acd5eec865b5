import './review.css';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useText } from '../i18n.js';
import { useKeptReview } from '../progress/use-kept-review.js';
import { WhichPlayer } from '../progress/which-player.js';
import { Loading, Notice } from '../ui/notice.js';
import { useTitle } from '../ui/title.js';
import { MatchReview } from './match-review.js';
import { ReviewTabs } from './review-tabs.js';
import { tabsText } from './tabs-text.js';
import { reviewText } from './text.js';

/** The review of one match that this device keeps. */
export default function KeptReviewPage({ params: { id } }: { params: { id: string } }): ReactNode {
  const t = useText(reviewText);
  useTitle(useText(tabsText)('review'));
  const kept = useKeptReview(id);
  return (
    <div className="page review-page">
      <ReviewTabs />
      <h1 className="visually-hidden">{t('title')}</h1>
      {kept.state === 'loading' && <Loading />}
      {kept.state === 'missing' && (
        <Notice>
          {t('notKept')} <Link href="/review">{t('openFile')}</Link>
        </Notice>
      )}
      {kept.state === 'found' && kept.wasRefused && <Notice tone="warn">{t('notSaved')}</Notice>}
      {kept.state === 'found' && (
        <MatchReview key={id} {...kept}>
          <WhichPlayer id={id} />
        </MatchReview>
      )}
    </div>
  );
}
