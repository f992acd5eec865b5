import type { ReactNode } from 'react';
import type { Stakes as Answer } from '../../api/ratings.js';
import type { Variant } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import { ErrorNotice, Loading } from '../ui/notice.js';
import { Table } from '../ui/table.js';
import { useJson } from '../ui/use-json.js';
import { signedPoints, wholePoints } from './points.js';
import { ratingText } from './text.js';

interface StakesProps {
  readonly own: number;
  readonly opponent: number;
  readonly terms: { readonly variant: Variant; readonly length: number };
}

/** What a rated match would win and cost each of its players. */
export function Stakes({ own, opponent, terms: { variant, length } }: StakesProps): ReactNode {
  const t = useText(ratingText);
  const { data, error } = useJson<Answer>(
    `/ratings/${variant}/stakes?white=${own}&black=${opponent}&length=${length}`,
  );
  if (!data) return error ? <ErrorNotice error={error} /> : <Loading />;
  return (
    <div className="stack tight">
      <Table className="standings" headings={['', t('rating'), t('ifWon'), t('ifLost')]}>
        {(
          [
            ['you', data.white],
            ['opponent', data.black],
          ] as const
        ).map(([who, { rating, isSettled, win, loss }]) => (
          <tr key={who}>
            <td className="who">{t(who)}</td>
            <td>
              {wholePoints(rating)}
              {!isSettled && <abbr title={t('unsettled')}>?</abbr>}
            </td>
            <td>{signedPoints(win)}</td>
            <td>{signedPoints(loss)}</td>
          </tr>
        ))}
      </Table>
      <p className="muted small">{t('public')}</p>
    </div>
  );
}
