import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useText } from '../i18n.js';
import { uiText } from './text.js';
import { useTitle } from './title.js';

/** A dead end, with its cause if one is known, and the way back. */
export function NotFound({ children }: { children?: ReactNode }): ReactNode {
  const t = useText(uiText);
  useTitle(t('notFound'));
  return (
    <div className="page narrow">
      <h1>{t('notFound')}</h1>
      {children}
      <p>
        <Link href="/" className="button primary">
          {t('toLobby')}
        </Link>
      </p>
    </div>
  );
}
