import type { ReactNode } from 'react';
import { useText } from '../i18n.js';
import { Select } from '../ui/fields.js';
import { organiserText } from './organiser-text.js';
import { nameIn, type ViewProps } from './parts.js';
import { tournamentText } from './text.js';

interface PlayerChoiceProps<Value> extends ViewProps {
  readonly label: string;
  /** Null stands for nobody. */
  readonly options: readonly Value[];
  readonly value: Value | undefined;
  onChange(value: Value | undefined): void;
}

/** Begins with no player chosen, so that nothing final happens to one by default. */
export function PlayerChoice<Value extends number | null>(props: PlayerChoiceProps<Value>): ReactNode {
  const { view, options, ...select } = props;
  const [t, named] = [useText(organiserText), useText(tournamentText)];
  return (
    <Select<Value | undefined>
      {...select}
      options={[undefined, ...options]}
      labelOf={(one) => (one === undefined ? t('choose') : nameIn(view, one) || named('nobody'))}
    />
  );
}
