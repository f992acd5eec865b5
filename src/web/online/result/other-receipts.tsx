import { FilePlus } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { useText } from '../../i18n.js';
import { VerifyError } from '../../report/verdict.js';
import { Notice } from '../../ui/notice.js';
import { useAction } from '../../ui/use-action.js';
import { resultText } from './text.js';
import type { Evidence } from './use-evidence.js';

/** A device vouches only for what it sent itself, so a match played on two needs the receipts of both. */
export function OtherReceipts({ evidence }: { evidence: Evidence }): ReactNode {
  const t = useText(resultText);
  const { added, report, addReceipt, removeAdded } = evidence;
  const { isPending, error, run } = useAction();
  const [isNoReceipt, setIsNoReceipt] = useState(false);
  const picker = useRef<HTMLInputElement>(null);
  const isWanting = report?.verdict === 'consistent';
  if (!isWanting && added.length === 0) return null;

  const onPicked = (input: HTMLInputElement): void => {
    const [file] = input.files ?? [];
    // So that the same file can be picked again.
    input.value = '';
    setIsNoReceipt(false);
    if (file) run(async () => setIsNoReceipt(!(await addReceipt(file))));
  };
  return (
    <div className="field">
      <h3 className="label">{t('otherDevices')}</h3>
      <p className="small">{added.length > 0 ? t('added', { count: added.length }) : t('whyAdd')}</p>
      <div className="row">
        {isWanting && (
          <button
            type="button"
            className="button compact"
            disabled={isPending}
            onClick={() => picker.current?.click()}
          >
            <FilePlus />
            {t('addReceipt')}
          </button>
        )}
        {added.length > 0 && (
          <button type="button" className="button quiet compact" onClick={() => run(removeAdded)}>
            {t('removeAdded')}
          </button>
        )}
      </div>
      <input ref={picker} type="file" hidden onChange={({ target }) => onPicked(target)} />
      {isNoReceipt && <Notice tone="bad">{t('noReceipt')}</Notice>}
      <VerifyError error={error} />
    </div>
  );
}
