import { type ReactNode, useState } from 'react';
import { LIMITS } from '../../../protocol/index.js';
import { Dialog } from '../../../web/ui/dialog.js';
import { TextField } from '../../../web/ui/fields.js';
import { ErrorNotice } from '../../../web/ui/notice.js';
import { useAction } from '../../../web/ui/use-action.js';
import { ask } from './api.js';

export function AbortButton({
  match,
  onAborted,
}: {
  match: number;
  onAborted(): Promise<unknown>;
}): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  const [reason, setReason] = useState('');
  const { run, isPending, error } = useAction();
  return (
    <>
      <button type="button" className="button danger" onClick={() => setIsOpen(true)}>
        Abort the match
      </button>
      {isOpen && (
        <Dialog title={`Abort match ${match}?`} onClose={() => setIsOpen(false)}>
          <form
            className="stack"
            onSubmit={(event) => {
              event.preventDefault();
              run(() => ask(`/matches/${match}/abort`, { body: { reason } }).then(onAborted));
            }}
          >
            <p>It ends with no winner, and its password is released. This cannot be undone.</p>
            <TextField
              label="Reason, which both players see"
              required
              maxLength={LIMITS.reasonLength}
              value={reason}
              onChange={setReason}
            />
            <ErrorNotice error={error} />
            <button type="submit" className="button danger" disabled={isPending}>
              Abort
            </button>
          </form>
        </Dialog>
      )}
    </>
  );
}
