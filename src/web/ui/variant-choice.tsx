import type { ReactNode } from 'react';
import { VARIANTS, type Variant } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import { Choice } from './fields.js';
import { uiText } from './text.js';

export function VariantChoice(props: { value: Variant; onChange(variant: Variant): void }): ReactNode {
  const t = useText(uiText);
  return <Choice label={t('variant')} options={VARIANTS} labelOf={t} {...props} />;
}
