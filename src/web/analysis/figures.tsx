import type { ReactNode } from 'react';
import type { Chances } from '../../engine/analysis/analysis.js';
import type { Variant } from '../../game/rules/index.js';
import { useLanguage, useText } from '../i18n.js';
import { analysisText } from './text.js';

interface EquityProps {
  readonly equity: number;
  readonly margin?: number | null | undefined;
  /** The equity that this one is held against. */
  readonly best?: number | undefined;
}

export function EquityCell({ equity, margin, best = equity }: EquityProps): ReactNode {
  const t = useText(analysisText);
  return (
    <td>
      <b>{t('signed', { value: equity })}</b>
      {typeof margin === 'number' && <small>{t('margin', { value: margin })}</small>}
      {best !== equity && <small>({t('signed', { value: equity - best })})</small>}
    </td>
  );
}

/** Two cells: the wins and the losses, each above its gammons. */
export function ChancesCells({ variant, chances }: { variant: Variant; chances: Chances }): ReactNode {
  const t = useText(analysisText);
  const tenths = new Intl.NumberFormat(useLanguage(), { minimumFractionDigits: 1, maximumFractionDigits: 1 });
  return (['win', 'lose'] as const).map((end) => (
    <td key={end}>
      {t('chance', { value: chances[end] })}
      <small>
        {tenths.format(100 * chances[`${end}Gammon`])}
        {variant === 'backgammon' && ` · ${tenths.format(100 * chances[`${end}Backgammon`])}`}
      </small>
    </td>
  ));
}
