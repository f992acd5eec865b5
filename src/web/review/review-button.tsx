import { ChartLine } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { defineText, useText } from '../i18n.js';
import { DialogButton } from '../ui/dialog.js';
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
  if (!match.events.some(({ type }) => type === 'played')) return null;
  return (
    <DialogButton label={t('open')} title={t('title')} icon={ChartLine}>
      <ErrorBoundary FallbackComponent={ErrorNotice}>
        <Suspense fallback={<Loading />}>
          <PlayedReview {...match} />
        </Suspense>
      </ErrorBoundary>
    </DialogButton>
  );
}
