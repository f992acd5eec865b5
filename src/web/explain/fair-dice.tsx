import './fair-dice.css';
import type { ComponentProps, ReactNode } from 'react';
import { useText } from '../i18n.js';
import { IS_SINGLE_FILE } from '../offline/is-single-file.js';
import { PageHeading } from '../ui/page-heading.js';
import { NavLink } from '../ui/shell.js';
import { Tabs } from '../ui/tabs.js';
import { fairText } from './fair-text.js';

/** The one place for a player's doubts. Each of its three parts has an address. */
export function FairDice({ children }: { children: ReactNode }): ReactNode {
  const t = useText(fairText);
  return (
    <div className="page fair-dice">
      <PageHeading title={t('title')} lead={t('lead')} />
      <Tabs label={t('title')}>
        <NavLink href="/verify">{t('check')}</NavLink>
        <NavLink href="/dice">{t('how')}</NavLink>
        {!IS_SINGLE_FILE && <NavLink href="/log">{t('log')}</NavLink>}
      </Tabs>
      {children}
    </div>
  );
}

/** Keeps fingerprints, keys and commands a tap away from those who did not ask for them. */
export function Deeper({ title, children, ...details }: ComponentProps<'details'>): ReactNode {
  return (
    <details className="question" {...details}>
      <summary>{title}</summary>
      <div className="stack">{children}</div>
    </details>
  );
}
