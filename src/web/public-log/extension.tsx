import { lazy, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { Extension } from '../extensions.js';
import { defineText, useText } from '../i18n.js';

/** Apart from the log's other texts, since the first screen loads it. */
export const linkText = defineText(
  { log: 'The public log of results' },
  { log: 'Открытый реестр результатов' },
);

function LogLink(): ReactNode {
  return (
    <p className="muted small">
      <Link href="/log">{useText(linkText)('log')}</Link>
    </p>
  );
}

export const publicLogPages: Extension = {
  pages: { '/log': lazy(() => import('./log-page.js')) },
  slots: { home: LogLink, result: lazy(() => import('./log-entry.js')) },
};
