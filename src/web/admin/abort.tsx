import { type ReactNode, useState } from 'react';
import { LIMITS } from '../../game/protocol/index.js';
import { useText } from '../i18n.js';
import { Dialog } from '../ui/dialog.js';
import { TextField } from '../ui/fields.js';
import { Form } from '../ui/form.js';
import { Notice } from '../ui/notice.js';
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
  return (
    <>
      <button type="button" className="button danger" onClick={() => setIsOpen(true)}>
        {t('abortMatch')}
      </button>
      {isOpen && (
        <Dialog title={t('abortTitle', { match: String(match) })} onClose={() => setIsOpen(false)}>
          <Form
            action={t('abort')}
            isDangerous
            onSubmit={() => ask(`/matches/${match}/abort`, { body: { reason } }).then(onAborted)}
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
          </Form>
        </Dialog>
      )}
    </>
  );
}
