import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { IS_FRAMED } from '../framing.js';
import { useText } from '../i18n.js';
import { ErrorNotice } from './notice.js';
import { uiText } from './text.js';
import { useTitle } from './title.js';

/** A dead end, with its cause if one is known, and the way back. */
export function NotFound({ error, children }: { error?: unknown; children?: ReactNode }): ReactNode {
  const t = useText(uiText);
  const title = t(error ? 'cannotOpen' : 'notFound');
  useTitle(title);
  return (
    <div className="page narrow">
      <h1>{title}</h1>
      <ErrorNotice error={error} />
      {children}
      {!IS_FRAMED && (
        <p>
          <Link href="/" className="button primary">
            {t('toLobby')}
          </Link>
        </p>
      )}
    </div>
  );
}
