import type { ReactNode } from 'react';
import type { Review } from '../../engine/review/report.js';
import { opponentOf, type Seat } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import type { PlacedDecision } from './moments.js';
import { amountOf } from './summary-view.js';
import { reviewText } from './text.js';

const WIDTH = 1000;
/** The line of the chances takes the upper band, and the bars of what moved it the lower. */
const LINE = { middle: 50, reach: 48 };
const BARS = { middle: 130, reach: 24 };
const HEIGHT = BARS.middle + BARS.reach + 2;

interface ChancesGraphProps {
  readonly review: Review;
  readonly moments: readonly PlacedDecision[];
  /** How much of the match has been reviewed, from 0 to 1. */
  readonly share: number;
  /** The player for whom up is good. */
  readonly top: Seat;
  readonly chosen: number;
  onChoose(index: number): void;
}

function largest(values: readonly number[]): number {
  return values.reduce((most, value) => Math.max(most, Math.abs(value)), Number.EPSILON);
}

/** A slider lies over the drawing, so a finger, a mouse and the arrow keys all step through the match. */
export function ChancesGraph({
  review,
  moments,
  share,
  top,
  chosen,
  onChoose,
}: ChancesGraphProps): ReactNode {
  const t = useText(reviewText);
  const isMatch = review.length > 0;
  const sign = (seat: Seat): number => (seat === top ? 1 : -1);
  const leads = moments.map(({ decision }) => sign('white') * (decision.standing - (isMatch ? 0.5 : 0)));
  const gifts = moments.map(({ decision }) => ('gift' in decision ? sign(decision.seat) * decision.gift : 0));
  const costs = moments.map(({ decision }) => -sign(decision.seat) * decision.cost);
  const pitch = (WIDTH * share) / moments.length;
  const x = (index: number): number => (index + 0.5) * pitch;

  const lineScale = LINE.reach / (isMatch ? 0.5 : largest(leads));
  const line = leads.map((lead, index) => `${x(index)},${LINE.middle - lead * lineScale}`).join(' ');
  const barScale = BARS.reach / largest([...gifts, ...costs]);
  const bars = (values: readonly number[]): string =>
    values.map((value, index) => `M${x(index)} ${BARS.middle}v${-value * barScale}`).join('');
  const gameStarts = moments.filter(({ game, index }) => index > 0 && game !== moments[index - 1]?.game);
  const standing = `${review.names[top]} ${amountOf(t, review, (leads[chosen] ?? 0) + (isMatch ? 0.5 : 0))}`;

  return (
    <figure className="stack tight">
      <figcaption className="review-caption">
        <h3>{t(isMatch ? 'chances' : 'expectedLead')}</h3>
        <span>{standing}</span>
      </figcaption>
      <div className="review-graph">
        <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
          <path className="rule" d={`M0 ${LINE.middle}H${WIDTH}M0 ${BARS.middle}H${WIDTH}`} />
          <path
            className="rule"
            d={gameStarts.map(({ index }) => `M${index * pitch} 0V${HEIGHT}`).join('')}
          />
          <polygon
            className="lead-area"
            points={`${x(0)},${LINE.middle} ${line} ${x(leads.length - 1)},${LINE.middle}`}
          />
          <polyline className="lead-line" points={line} />
          <path className="gifts" d={bars(gifts)} strokeWidth={0.9 * pitch} />
          <path className="costs" d={bars(costs)} strokeWidth={Math.max(0.5 * pitch, 4)} />
          <path className="cursor" d={`M${x(chosen)} 0V${HEIGHT}`} />
        </svg>
        <input
          type="range"
          aria-label={t('graphLabel')}
          aria-valuetext={standing}
          style={{ width: `${100 * share}%` }}
          max={moments.length - 1}
          value={chosen}
          onChange={({ target }) => onChoose(target.valueAsNumber)}
        />
      </div>
      <p className="review-legend small muted">
        <span className="gifts">{t('luck')}</span>
        <span className="costs">{t('errors')}</span>
        {t('graphHint', { top: review.names[top], bottom: review.names[opponentOf(top)] })}
      </p>
    </figure>
  );
}
