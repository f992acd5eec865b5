import type { ReactNode } from 'react';
import { levelOf } from '../../engine/review/performance.js';
import type { Review } from '../../engine/review/report.js';
import {
  type Errors,
  illegalPlaysOf,
  type PlayerSummary,
  RAREST,
  roundAccount,
  type Summary,
} from '../../engine/review/summary.js';
import { SEATS, type Seat } from '../../game/rules/index.js';
import { useLanguage, useText } from '../i18n.js';
import { Notice } from '../ui/notice.js';
import { levelText } from './level-text.js';
import { summaryText } from './summary-text.js';
import { type ReviewText, reviewText } from './text.js';

const NOTES_SHOWN = 3;

interface SummaryProps {
  readonly review: Review;
  readonly summary: Summary;
}

/** A share of the match, or in a money session points. */
export function amountOf(t: ReviewText, { length }: Review, value: number): string {
  return t(length > 0 ? 'share' : 'points', { value: Math.round(100 * value) / 100 + 0 });
}

function Ratings({ review, summary }: SummaryProps): ReactNode {
  const [t, level] = [useText(summaryText), useText(levelText)];
  const ratings = SEATS.flatMap((seat) => {
    const { pr } = summary.players[seat].overall;
    return pr === null ? [] : t('rating', { name: review.names[seat], pr, level: level(levelOf(pr)) });
  });
  return ratings.length > 0 && <b>{ratings.join(' ')} </b>;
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
        <Ratings review={review} summary={summary} />
        {oneIn < 2 ? t('usualLuck') : t(oneIn < RAREST ? 'rareLuck' : 'rarestLuck', { oneIn })}
      </p>
    </>
  );
}

/** What in the file was not as the rules have it. Nothing, for most. */
export function ReadingNotes({ review }: { review: Review }): ReactNode {
  const t = useText(summaryText);
  const { names, unread = [] } = review;
  const illegal = illegalPlaysOf(review);
  const shortened = (notes: string[], more: 'moreIllegal' | 'moreUnread'): string[] =>
    notes.length > NOTES_SHOWN
      ? [...notes.slice(0, NOTES_SHOWN), t(more, { count: String(notes.length - NOTES_SHOWN) })]
      : notes;
  const notes = [
    ...shortened(
      illegal.map(({ game, seat, play }) =>
        t('illegal', { game: String(game + 1), name: names[seat], play }),
      ),
      'moreIllegal',
    ),
    ...shortened(
      unread.map(({ cause, game, line, text }) =>
        t('unread', { game: String(game), line: String(line), cause: t(cause, { text }) }),
      ),
      'moreUnread',
    ),
  ];
  if (notes.length === 0) return null;
  return (
    <Notice tone="warn">
      {[...new Set(notes)].map((note) => (
        <p key={note}>{note}</p>
      ))}
    </Notice>
  );
}

function AccountLine({ review, summary }: SummaryProps): ReactNode {
  const [t, words] = [useText(summaryText), useText(reviewText)];
  const { start, luck, errors, conceded, remainder, end } = roundAccount(summary.account);
  const change = (value: number): string => t(review.length > 0 ? 'share' : 'points', { value });
  const [from, to] = [amountOf(words, review, start), amountOf(words, review, end)];
  const figures = {
    start: from,
    luck: change(luck),
    errors: change(errors),
    remainder: change(remainder),
    end: to,
  };
  return (
    <p className="small muted">
      {t('account', {
        ...figures,
        name: review.names.white,
        hasConceded: String(conceded !== 0),
        conceded: change(conceded),
      })}
    </p>
  );
}

export function PlayerFigures({ review, summary }: SummaryProps): ReactNode {
  const [t, words, level] = [useText(summaryText), useText(reviewText), useText(levelText)];
  const tenths = new Intl.NumberFormat(useLanguage(), { minimumFractionDigits: 1, maximumFractionDigits: 1 });
  const prOf = ({ pr }: Errors): string => (pr === null ? '–' : tenths.format(pr));
  const amount = (value: number): string => amountOf(words, review, value);
  const row = (
    name: 'pr' | 'checker' | 'cube' | 'decisions' | 'blunders' | 'ownRolls' | 'errorsCost' | 'conceded',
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
          {row('pr', ({ overall }) => (
            <>
              <b>{prOf(overall)}</b>
              {overall.pr !== null && <div className="small">{level(levelOf(overall.pr))}</div>}
            </>
          ))}
          {row('checker', ({ checker }) => prOf(checker))}
          {review.games.some(({ cubes }) => cubes.length > 0) && row('cube', ({ cube }) => prOf(cube))}
          {row('decisions', ({ overall }) => overall.decisions)}
          {row('blunders', ({ overall }) => overall.blunders)}
          {row('ownRolls', ({ gift }) => amount(gift))}
          {row('errorsCost', ({ overall }) => amount(overall.cost))}
          {SEATS.some((seat) => summary.players[seat].conceded >= 0.005) &&
            row('conceded', ({ conceded }) => amount(conceded))}
        </tbody>
      </table>
      <AccountLine review={review} summary={summary} />
      <p className="small muted">{t('prHint')}</p>
    </div>
  );
}
