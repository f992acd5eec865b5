import type { ReactNode } from 'react';
import { Route, Switch } from 'wouter';
import { useText } from './i18n.js';
import { NotFound } from './ui/not-found.js';
import { NavLink, Shell } from './ui/shell.js';
import { uiText } from './ui/text.js';

export function App(): ReactNode {
  const t = useText(uiText);
  const navigation = (
    <>
      <NavLink href="/">{t('navPlay')}</NavLink>
      <NavLink href="/verify">{t('navVerify')}</NavLink>
      <NavLink href="/dice">{t('navDice')}</NavLink>
    </>
  );
  return (
    <Shell navigation={navigation}>
      <Switch>
        <Route>
          <NotFound />
        </Route>
      </Switch>
    </Shell>
  );
}
