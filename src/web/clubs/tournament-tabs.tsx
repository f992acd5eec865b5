import type { ReactNode } from 'react';
import { defineText, useText } from '../i18n.js';
import { NavLink } from '../ui/shell.js';
import { Tabs } from '../ui/tabs.js';

const tabsText = defineText(
  { label: 'Tournaments and clubs', tournaments: 'Tournaments', clubs: 'Clubs' },
  { label: 'Турниры и клубы', tournaments: 'Турниры', clubs: 'Клубы' },
);

/** Opens each of the pages under the menu's Tournaments. */
export function TournamentTabs(): ReactNode {
  const t = useText(tabsText);
  return (
    <Tabs label={t('label')}>
      <NavLink href="/tournaments">{t('tournaments')}</NavLink>
      <NavLink href="/clubs">{t('clubs')}</NavLink>
    </Tabs>
  );
}
