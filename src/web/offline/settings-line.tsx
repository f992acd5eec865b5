import type { ReactNode } from 'react';
import type { OfflineSettings } from '../../offline/index.js';
import { useText } from '../i18n.js';
import { uiText } from '../ui/text.js';
import { offlineText } from './text.js';

export function SettingsLine({ variant, length, level }: OfflineSettings): ReactNode {
  const [t, ui] = [useText(offlineText), useText(uiText)];
  return [ui(variant), length === 1 ? t('single') : ui('points', { count: length }), t(level)].join(' · ');
}
