import type { MouseEvent, ReactNode } from 'react';
import { useText } from '../i18n.js';
import { DialogButton, type DialogButtonProps } from './dialog.js';
import { ErrorNotice } from './notice.js';
import { uiText } from './text.js';
import { useAction } from './use-action.js';

interface ConfirmButtonProps
  extends Pick<DialogButtonProps, 'label' | 'title' | 'className' | 'icon' | 'isBare'> {
  /** The words on the button that decides, where they are not the label. */
  readonly action?: string;
  readonly warning: string;
  onConfirm(): unknown;
}

function Question({
  action,
  warning,
  onConfirm,
  close,
}: Omit<ConfirmButtonProps, 'label'> & { close(): void }): ReactNode {
  const t = useText(uiText);
  const { isPending, error, run } = useAction();
  const confirm = ({ detail }: MouseEvent): void => {
    // The second tap of a double tap may land here, and decides nothing.
    if (detail > 1) return;
    run(async () => {
      await onConfirm();
      close();
    });
  };
  return (
    <>
      <p>{warning}</p>
      <ErrorNotice error={error} />
      <div className="row end">
        <button type="button" className="button" onClick={close}>
          {t('cancel')}
        </button>
        <button type="button" className="button danger" disabled={isPending} onClick={confirm}>
          {action}
        </button>
      </div>
    </>
  );
}

/** A button that asks before it does what cannot be undone. If that fails, the dialog stays and says why. */
export function ConfirmButton({ action, warning, onConfirm, ...button }: ConfirmButtonProps): ReactNode {
  return (
    <DialogButton {...button}>
      {(close) => <Question action={action ?? button.label} {...{ warning, onConfirm, close }} />}
    </DialogButton>
  );
}
