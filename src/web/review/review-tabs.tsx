import type { ReactNode } from 'react';
import { useText } from '../i18n.js';
import { NavLink } from '../ui/shell.js';
import { Tabs } from '../ui/tabs.js';
import { tabsText } from './tabs-text.js';

/** Opens each of the pages under the menu's Review. */
export function ReviewTabs(): ReactNode {
  const t = useText(tabsText);
  return (
    <Tabs label={t('label')}>
      <NavLink href="/review">{t('review')}</NavLink>
      <NavLink href="/analysis">{t('analysis')}</NavLink>
      <NavLink href="/progress">{t('progress')}</NavLink>
    </Tabs>
  );
}
