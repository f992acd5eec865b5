import type { ReactNode } from 'react';
import type { Review } from '../../engine/review/report.js';
import { type Errors, type PlayerSummary, RAREST, type Summary } from '../../engine/review/summary.js';
import { SEATS, type Seat } from '../../game/rules/index.js';
import { useLanguage, useText } from '../i18n.js';
import { type ReviewText, reviewText } from './text.js';

interface SummaryProps {
  readonly review: Review;
  readonly summary: Summary;
}

/** A share of the match, or in a money session points. */
export function amountOf(t: ReviewText, { length }: Review, value: number): string {
  return t(length > 0 ? 'share' : 'points', { value: Math.round(100 * value) / 100 + 0 });
}

export function Headline({ review, summary, seat }: SummaryProps & { seat: Seat | null }): ReactNode {
  const t = useText(reviewText);
  const { names, length } = review;
  const { favoured, oneIn, players } = summary;
  const costOf = (player: Seat): string => amountOf(t, review, players[player].overall.cost);
  const gave = t(`gave${favoured === seat ? 'You' : ''}In${length > 0 ? 'Match' : 'Money'}`, {
    name: names[favoured],
    gift: amountOf(t, review, summary.gift),
  });
  const cost = seat
    ? t('yourErrors', { cost: costOf(seat) })
    : t('theirErrors', { ...names, whiteCost: costOf('white'), blackCost: costOf('black') });
  return (
    <>
      <h2>{`${gave} ${cost}`}</h2>
      <p className="muted">
        {oneIn < 2 ? t('usualLuck') : t(oneIn < RAREST ? 'rareLuck' : 'rarestLuck', { oneIn })}
      </p>
    </>
  );
}

export function PlayerFigures({ review, summary }: SummaryProps): ReactNode {
  const t = useText(reviewText);
  const tenths = new Intl.NumberFormat(useLanguage(), { minimumFractionDigits: 1, maximumFractionDigits: 1 });
  const rateOf = ({ rate, decisions }: Errors): string => (decisions > 0 ? tenths.format(rate) : '–');
  const row = (
    name: 'ownRolls' | 'errorsCost' | 'rate' | 'checker' | 'cube' | 'blunders',
    figure: (player: PlayerSummary) => ReactNode,
  ): ReactNode => (
    <tr data-figure={name}>
      <th scope="row">{t(name)}</th>
      {SEATS.map((seat) => (
        <td key={seat}>{figure(summary.players[seat])}</td>
      ))}
    </tr>
  );
  return (
    <div className="stack tight">
      <table className="review-figures">
        <thead>
          <tr>
            <th scope="col">
              <span className="visually-hidden">{t('player')}</span>
            </th>
            {SEATS.map((seat) => (
              <th key={seat} scope="col">
                <i className={`review-disc ${seat}`} /> {review.names[seat]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {row('ownRolls', ({ gift }) => amountOf(t, review, gift))}
          {row('errorsCost', ({ overall }) => amountOf(t, review, overall.cost))}
          {row('rate', ({ overall }) => rateOf(overall))}
          {row('checker', ({ checker }) => rateOf(checker))}
          {row('cube', ({ cube }) => rateOf(cube))}
          {row('blunders', ({ overall }) => overall.blunders)}
        </tbody>
      </table>
      <p className="small muted">{t('rateHint')}</p>
    </div>
  );
}
