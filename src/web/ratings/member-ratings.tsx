import './ratings.css';
import type { ReactNode } from 'react';
import type { MemberRatings as Answer, RatingPoint } from '../../api/ratings.js';
import { NEWCOMER, SETTLED_DEVIATION } from '../../game/rating/formula.js';
import { useText } from '../i18n.js';
import { uiText } from '../ui/text.js';
import { useJson } from '../ui/use-json.js';
import { wholePoints } from './points.js';
import { ratingText } from './text.js';

type Point = Pick<RatingPoint, 'rating' | 'deviation'>;

function Graph({ history }: { history: readonly RatingPoint[] }): ReactNode {
  const t = useText(ratingText);
  const [first] = history;
  const start = first ? { rating: first.rating - first.change, deviation: first.deviation } : NEWCOMER;
  const points: Point[] = [start, ...history];
  const edge = (side: number): number[] => points.map(({ rating, deviation }) => rating + side * deviation);
  const [top, bottom] = [Math.max(...edge(1)), Math.min(...edge(-1))];
  const line = (side: number): string[] => edge(side).map((rating, index) => `${index},${top - rating}`);
  const caption = t('graph', {
    from: wholePoints(start.rating),
    to: wholePoints(points.at(-1)?.rating ?? 0),
  });
  return (
    <figure className="rating-graph">
      <svg viewBox={`0 0 ${history.length} ${top - bottom}`} preserveAspectRatio="none" aria-hidden="true">
        <polygon points={[...line(1), ...line(-1).reverse()].join(' ')} />
        <polyline points={line(0).join(' ')} />
      </svg>
      <div className="muted small" aria-hidden="true">
        <span>{wholePoints(top)}</span>
        <span>{wholePoints(bottom)}</span>
      </div>
      <figcaption className="muted small">{caption}</figcaption>
    </figure>
  );
}

export function MemberRatings({ member }: { member: number }): ReactNode {
  const [t, ui] = [useText(ratingText), useText(uiText)];
  const { data } = useJson<Answer>(`/members/${member}/ratings`);
  return data?.ratings.map(({ variant, rating, deviation, played, won, bot, history }) => (
    <section key={variant} className="card stack tight">
      <h2>{`${ui(variant)}: ${wholePoints(rating)} ± ${wholePoints(deviation)}`}</h2>
      <p className="row">
        {t('wonLost', { won, lost: played - won })}
        {deviation > SETTLED_DEVIATION && (
          <span className="badge" data-tone="info">
            {t('unsettled')}
          </span>
        )}
        {bot && (
          <span className="badge" data-tone="warn">
            {ui('bot')}
          </span>
        )}
      </p>
      <Graph history={history} />
    </section>
  ));
}
