import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { MatchView } from '../../sdk/view.js';
import { useText } from '../i18n.js';
import { Notice } from '../ui/notice.js';
import { saveFile } from '../ui/save-file.js';
import { logText } from './text.js';

/** Nothing, until this browser has checked the log. */
export default function LogEntry({ view: { publicLog } }: { view: MatchView }): ReactNode {
  const t = useText(logText);
  if (!publicLog) return null;
  const { index, trouble, checkpoints } = publicLog;
  return (
    <>
      {index !== null && (
        <p className="muted small">
          {/* The log counts from 0, and people from 1. */}
          {t.rich('entered', { index: String(index + 1), log: (words) => <Link href="/log">{words}</Link> })}
        </p>
      )}
      {trouble && (
        <Notice tone={trouble === 'replaced' ? 'info' : 'warn'}>
          <p>{t(trouble)}</p>
          {checkpoints.length > 0 && (
            <button
              type="button"
              className="button compact"
              onClick={() => saveFile('checkpoints.txt', checkpoints.join('\n'))}
            >
              {t('saveCheckpoints')}
            </button>
          )}
        </Notice>
      )}
    </>
  );
}
