import './members.css';
import type { ReactNode } from 'react';
import { useText } from '../i18n.js';
import { CopyButton } from '../ui/copy-button.js';
import { PageHeading } from '../ui/page-heading.js';
import { saveFile } from '../ui/save-file.js';
import { memberText } from './text.js';

export function RecoveryCodes({ codes, onSaved }: { codes: string[]; onSaved(): void }): ReactNode {
  const t = useText(memberText);
  const text = codes.join('\n');
  return (
    <>
      <PageHeading title={t('codesTitle')} lead={t('codesHint')} />
      <pre className="card recovery-codes">{text}</pre>
      <div className="row">
        <button
          type="button"
          className="button"
          onClick={() => saveFile('recovery-codes.txt', `${location.host}\n${text}\n`)}
        >
          {t('saveCodes')}
        </button>
        <CopyButton text={text} />
        <button type="button" className="button primary" onClick={onSaved}>
          {t('saved')}
        </button>
      </div>
    </>
  );
}
