import { type ReactNode, useMemo, useRef, useState } from 'react';
import { ERROR, isImported, type Review } from '../../engine/review/report.js';
import type { ReviewProgress } from '../../engine/review/review.js';
import { summarise } from '../../engine/review/summary.js';
import type { Transcript } from '../../engine/review/transcript.js';
import { bySeat, type Seat } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import { Notice } from '../ui/notice.js';
import { AGREEMENT } from './agreement.js';
import { ChancesGraph } from './chances-graph.js';
import { MistakeList } from './mistake-list.js';
import { MomentView } from './moment-view.js';
import { momentsOf } from './moments.js';
import { Headline, PlayerFigures, ReadingNotes } from './summary-view.js';
import { reviewText } from './text.js';

function Caveats({ review: { variant, source, length } }: { review: Review }): ReactNode {
  const t = useText(reviewText);
  return (
    <div className="stack tight small muted">
      <p>
        {t('opinion')}{' '}
        {variant === 'backgammon'
          ? t('agreement', { ...AGREEMENT, matches: String(AGREEMENT.matches) })
          : t('noYardstick')}
      </p>
      <p>
        {t('noEvidence')} {!isImported(source) && t('notChecked')}{' '}
        {source === 'journal' && length === 0 && t('noScore')}
      </p>
    </div>
  );
}

interface MatchReviewProps {
  readonly match: Transcript;
  /** The user's, if they played in it. */
  readonly seat: Seat | null;
  readonly progress: ReviewProgress;
  readonly failure: Error | undefined;
  /** It stands beside the board, above the worst decisions. */
  readonly children: ReactNode;
}

/** Fills in as the engine works. Give each match its own `key`. */
export function MatchReview({ match, seat, progress, failure, children }: MatchReviewProps): ReactNode {
  const t = useText(reviewText);
  // Back from the analysis board comes to the decision that was opened there.
  const [chosen, setChosen] = useState<number | undefined>(history.state?.moment);
  const board = useRef<HTMLDivElement>(null);
  const names = bySeat((each) => match.names[each] || t(each));
  const review = { ...progress.review, names };
  const moments = useMemo(() => momentsOf(progress.review), [progress]);
  const summary = useMemo(() => summarise(progress.review), [progress]);
  const mistakes = moments
    .filter(({ decision }) => decision.loss >= ERROR)
    .sort((a, b) => b.decision.loss - a.decision.loss);
  const share = progress.done / progress.total;
  const isDone = share === 1;
  const ownWorst = mistakes.find(({ decision }) => decision.seat === (seat ?? decision.seat));
  const moment = moments[chosen ?? (isDone ? ownWorst?.index : undefined) ?? 0];
  const bottom = seat ?? 'white';
  const showOnBoard = (index: number): void => {
    setChosen(index);
    board.current?.scrollIntoView({ block: 'nearest' });
  };

  if (failure) return <Notice tone="bad">{t('failed', { reason: failure.message })}</Notice>;
  if (isDone && !moment && match.unread) return <ReadingNotes review={review} />;
  if (isDone && !moment) return <Notice>{t('empty')}</Notice>;
  return (
    <div className="review stack">
      <div role="status" className="review-headline">
        {isDone ? (
          <Headline review={review} summary={summary} seat={seat} />
        ) : (
          <progress value={share} aria-label={t('working', { share })} />
        )}
      </div>
      {moment && (
        <MomentView
          review={review}
          moment={moment}
          count={moments.length}
          bottom={bottom}
          boardRef={board}
          onChoose={setChosen}
          onLeave={() => history.replaceState({ moment: moment.index }, '')}
        >
          <ReadingNotes review={review} />
          {children}
          <MistakeList
            review={review}
            mistakes={mistakes}
            isDone={isDone}
            chosen={moment.index}
            onChoose={showOnBoard}
          />
          <PlayerFigures review={review} summary={summary} />
          <ChancesGraph
            review={review}
            moments={moments}
            share={share}
            top={bottom}
            chosen={moment.index}
            onChoose={setChosen}
          />
        </MomentView>
      )}
      {isImported(match.source) && <Notice>{t('noProof')}</Notice>}
      <Caveats review={review} />
    </div>
  );
}
