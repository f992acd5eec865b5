import { ChartLine } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { defineText, useText } from '../i18n.js';
import { Dialog } from '../ui/dialog.js';
import { ErrorNotice, Loading } from '../ui/notice.js';
import type { PlayedMatch } from './played-review.js';

const PlayedReview = lazy(() => import('./played-review.js'));

const buttonText = defineText(
  { open: 'Review the match', title: 'Review' },
  { open: 'Разобрать матч', title: 'Разбор' },
);

/** Opens the review of a match that has ended, if it had a move. Nothing of the engine loads before that. */
export function ReviewButton(match: PlayedMatch): ReactNode {
  const t = useText(buttonText);
  const [isOpen, setIsOpen] = useState(false);
  if (!match.events.some(({ type }) => type === 'played')) return null;
  return (
    <>
      <button type="button" className="button" onClick={() => setIsOpen(true)}>
        <ChartLine />
        {t('open')}
      </button>
      {isOpen && (
        <Dialog title={t('title')} onClose={() => setIsOpen(false)}>
          <ErrorBoundary FallbackComponent={ErrorNotice}>
            <Suspense fallback={<Loading />}>
              <PlayedReview {...match} />
            </Suspense>
          </ErrorBoundary>
        </Dialog>
      )}
    </>
  );
}
