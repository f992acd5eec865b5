import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useText } from '../i18n.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { Notice } from '../ui/notice.js';
import { saveFile } from '../ui/save-file.js';
import { discardUnreadable, type SavedMatch } from './saved-match.js';
import { offlineText } from './text.js';

/** Stands in the way of a new match, which would overwrite what may yet be opened. */
export function UnreadableSave({ text, error }: NonNullable<SavedMatch['unreadable']>): ReactNode {
  const t = useText(offlineText);
  return (
    <div className="page narrow">
      <h1>{t('title')}</h1>
      <Notice tone="bad">
        <p>{t(error.code)}</p>
        <p lang="en">{error.message}</p>
      </Notice>
      <div className="row">
        <button
          type="button"
          className="button primary"
          onClick={() => saveFile('fairgammon-saved-match.json', text)}
        >
          <Download />
          {t('saveCopy')}
        </button>
        <ConfirmButton
          label={t('discard')}
          title={t('discardTitle')}
          warning={t('discardWarning')}
          onConfirm={discardUnreadable}
        />
      </div>
    </div>
  );
}
