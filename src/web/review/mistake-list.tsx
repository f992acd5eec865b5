import { type ReactNode, useState } from 'react';
import { BLUNDER, type Review } from '../../engine/review/report.js';
import { useText } from '../i18n.js';
import type { PlacedDecision } from './moments.js';
import { reviewText } from './text.js';
import { useWording } from './wording.js';

const SHOWN_AT_FIRST = 6;

interface MistakeListProps {
  readonly review: Review;
  readonly mistakes: readonly PlacedDecision[];
  readonly isDone: boolean;
  readonly chosen: number;
  onChoose(index: number): void;
}

export function MistakeList({ review, mistakes, isDone, chosen, onChoose }: MistakeListProps): ReactNode {
  const t = useText(reviewText);
  const wordingOf = useWording(review);
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? mistakes : mistakes.slice(0, SHOWN_AT_FIRST);
  return (
    <div className="review-mistakes stack tight">
      <h3>{t('worst')}</h3>
      {isDone && mistakes.length === 0 && <p className="muted">{t('noMistakes')}</p>}
      <ol>
        {shown.map((moment) => {
          const { index, decision } = moment;
          const { where, made } = wordingOf(moment);
          return (
            <li key={index}>
              <button type="button" aria-current={index === chosen} onClick={() => onChoose(index)}>
                <b>{made}</b>
                <span className="review-loss" data-blunder={decision.loss >= BLUNDER}>
                  {t('loses', { loss: decision.loss })}
                </span>
                <span className="small muted">
                  <i className={`review-disc ${decision.seat}`} /> {review.names[decision.seat]} · {where}
                </span>
              </button>
            </li>
          );
        })}
      </ol>
      {shown.length < mistakes.length && (
        <button type="button" className="button quiet" onClick={() => setShowsAll(true)}>
          {t('showAll', { count: String(mistakes.length) })}
        </button>
      )}
    </div>
  );
}
