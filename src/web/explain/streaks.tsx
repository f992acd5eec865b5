import { type ReactNode, useState } from 'react';
import { SEATS, type Seat, type Throw } from '../../game/rules/index.js';
import { chanceOfStreak, rollsPerStreak, streaksOf } from '../../game/stats/counts.js';
import { PLAYER } from '../../offline/index.js';
import { useLanguage, useText } from '../i18n.js';
import { Choice } from '../ui/fields.js';
import { Notice } from '../ui/notice.js';
import { Table } from '../ui/table.js';
import type { OwnGames } from './own-games.js';
import { questionText } from './question-text.js';

const LENGTHS = [2, 3, 4, 5, 6];
const SPANS = [30, 60, 300, 3000];

interface Figures {
  rounded(value: number): string;
  percent(chance: number): string;
}

function useFigures(): Figures {
  const language = useLanguage();
  const rounded = new Intl.NumberFormat(language, { maximumSignificantDigits: 2 });
  const percent = new Intl.NumberFormat(language, { maximumSignificantDigits: 2, style: 'percent' });
  return {
    rounded: rounded.format,
    // Rounding must not turn a likelihood into a certainty.
    percent: (chance) => (chance > 0.99 ? `>${percent.format(0.99)}` : percent.format(chance)),
  };
}

function OwnStreak({ seat, rolls }: { seat: Seat; rolls: readonly Throw[] }): ReactNode {
  const t = useText(questionText);
  const { rounded, percent } = useFigures();
  const length = Math.max(0, ...streaksOf(rolls));
  return (
    <p>
      <strong>{t(seat === PLAYER ? 'yourRolls' : 'computerRolls', { rolls: rolls.length })}</strong>{' '}
      {length < 2
        ? t('noStreak')
        : t('ownStreak', {
            length,
            once: rounded(rollsPerStreak(length)),
            chance: percent(chanceOfStreak(length, rolls.length)),
          })}
    </p>
  );
}

export function Streaks({ rolls }: Pick<OwnGames, 'rolls'>): ReactNode {
  const t = useText(questionText);
  const { rounded, percent } = useFigures();
  const [span, setSpan] = useState(30);
  return (
    <>
      <p>{t('streaksIntro')}</p>
      {rolls && (
        <Notice>
          <div className="stack tight">
            <p>{t('latestGame')}</p>
            {SEATS.map((seat) => (
              <OwnStreak key={seat} seat={seat} rolls={rolls[seat]} />
            ))}
          </div>
        </Notice>
      )}
      <Choice label={t('span')} options={SPANS} value={span} labelOf={rounded} onChange={setSpan} />
      <Table className="odds" headings={[t('doublesInRow'), t('exactly'), t('atLeast', { rolls: span })]}>
        {LENGTHS.map((length) => (
          <tr key={length}>
            <th scope="row">{length}</th>
            <td>{t('onceIn', { rolls: rounded(rollsPerStreak(length)) })}</td>
            <td>{percent(chanceOfStreak(length, span))}</td>
          </tr>
        ))}
      </Table>
    </>
  );
}
