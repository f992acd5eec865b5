import { type ReactNode, useState } from 'react';
import { LIMITS } from '../../../protocol/index.js';
import { useText } from '../../../web/i18n.js';
import { Dialog } from '../../../web/ui/dialog.js';
import { TextField } from '../../../web/ui/fields.js';
import { ErrorNotice, Notice } from '../../../web/ui/notice.js';
import { useAction } from '../../../web/ui/use-action.js';
import { ask } from './api.js';
import { matchText } from './text/match-text.js';

export function AbortButton({
  match,
  isDamaged,
  onAborted,
}: {
  match: number;
  isDamaged: boolean;
  onAborted(): Promise<unknown>;
}): ReactNode {
  const t = useText(matchText);
  const [isOpen, setIsOpen] = useState(false);
  const [reason, setReason] = useState('');
  const { run, isPending, error } = useAction();
  return (
    <>
      <button type="button" className="button danger" onClick={() => setIsOpen(true)}>
        {t('abortMatch')}
      </button>
      {isOpen && (
        <Dialog title={t('abortTitle', { match: String(match) })} onClose={() => setIsOpen(false)}>
          <form
            className="stack"
            onSubmit={(event) => {
              event.preventDefault();
              run(() => ask(`/matches/${match}/abort`, { body: { reason } }).then(onAborted));
            }}
          >
            <p>{t('abortMeans')}</p>
            {isDamaged && <Notice tone="warn">{t('abortDamaged')}</Notice>}
            <TextField
              label={t('abortReason')}
              required
              maxLength={LIMITS.reasonLength}
              value={reason}
              onChange={setReason}
            />
            <ErrorNotice error={error} />
            <button type="submit" className="button danger" disabled={isPending}>
              {t('abort')}
            </button>
          </form>
        </Dialog>
      )}
    </>
  );
}
