import type { ReactNode } from 'react';
import { type MatchPosition, tableAt } from '../../engine/analysis/match-position.js';
import { ROLLS } from '../../engine/bot/rolls.js';
import { mayDouble } from '../../game/match/index.js';
import type { Throw } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import { Select } from '../ui/fields.js';
import { analysisText } from './text.js';

const nameOf = (roll: Throw): string => `${Math.max(...roll)}-${Math.min(...roll)}`;
const THROWS = new Map(ROLLS.map(({ dice }) => [nameOf(dice), dice]));

interface DiceSelectProps {
  readonly position: MatchPosition;
  onChange(position: MatchPosition): void;
}

/** How far the turn has come: to nothing yet, to a double, or to one of the 21 rolls. */
export function DiceSelect({ position, onChange }: DiceSelectProps): ReactNode {
  const t = useText(analysisText);
  const { roll, isDoubled, turn } = position;
  const offersDouble = isDoubled || mayDouble(tableAt({ ...position, roll: null }), turn);
  return (
    <Select
      label={t('dice')}
      options={['notRolled', ...(offersDouble ? ['doubled'] : []), ...THROWS.keys()]}
      value={roll ? nameOf(roll) : isDoubled ? 'doubled' : 'notRolled'}
      labelOf={(it) => (it === 'notRolled' || it === 'doubled' ? t(it) : it)}
      onChange={(it) => onChange({ ...position, roll: THROWS.get(it) ?? null, isDoubled: it === 'doubled' })}
    />
  );
}
