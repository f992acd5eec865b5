import { type LucideIcon, X } from 'lucide-react';
import { type ComponentProps, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { useText } from '../i18n.js';
import { IconButton } from './icon-button.js';
import { uiText } from './text.js';

interface DialogProps {
  readonly title: string;
  readonly children: ReactNode;
  onClose(): void;
}

/**
 * A modal that is open for as long as it is rendered. Focus starts on a field marked `data-autofocus`,
 * or else on Close, which is always safe.
 */
export function Dialog({ title, children, onClose }: DialogProps): ReactNode {
  const t = useText(uiText);
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog ref={dialog} className="dialog card" aria-labelledby={titleId} onClose={onClose}>
      <div className="stack">
        <div className="dialog-title">
          <h2 id={titleId}>{title}</h2>
          <IconButton icon={X} label={t('close')} onClick={onClose} />
        </div>
        {children}
      </div>
    </dialog>
  );
}

export interface DialogButtonProps extends Omit<ComponentProps<'button'>, 'children'> {
  readonly label: string;
  /** The dialog's title, where it is not the label. */
  readonly title?: string;
  readonly icon?: LucideIcon;
  /** Only the icon is seen, and the label is its name. */
  readonly isBare?: boolean;
  /** A function is given the way to close the dialog. */
  readonly children: ReactNode | ((close: () => void) => ReactNode);
}

/** A button that opens a dialog. */
export function DialogButton(props: DialogButtonProps): ReactNode {
  const { label, title = label, icon: Icon, isBare, children, ...rest } = props;
  const [isOpen, setIsOpen] = useState(false);
  const close = (): void => setIsOpen(false);
  const button = { ...rest, 'aria-haspopup': 'dialog', onClick: () => setIsOpen(true) } as const;
  return (
    <>
      {Icon && isBare ? (
        <IconButton icon={Icon} label={label} {...button} />
      ) : (
        <button type="button" className="button" {...button}>
          {Icon && <Icon />}
          {label}
        </button>
      )}
      {isOpen && (
        <Dialog title={title} onClose={close}>
          {typeof children === 'function' ? children(close) : children}
        </Dialog>
      )}
    </>
  );
}
