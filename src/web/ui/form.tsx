import type { ReactNode } from 'react';
import { ErrorNotice } from './notice.js';
import { useAction } from './use-action.js';

interface FormProps {
  /** The words on its button. */
  readonly action: string;
  readonly isDangerous?: boolean;
  readonly children?: ReactNode;
  onSubmit(): Promise<unknown>;
}

/** Fields, the cause of the last failure, and one button. */
export function Form({ action, isDangerous, children, onSubmit }: FormProps): ReactNode {
  const { isPending, error, run } = useAction();
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        run(onSubmit);
      }}
    >
      {children}
      <ErrorNotice error={error} />
      <button type="submit" className={`button ${isDangerous ? 'danger' : 'primary'}`} disabled={isPending}>
        {action}
      </button>
    </form>
  );
}

interface ActionButtonProps {
  readonly className?: string;
  readonly children: ReactNode;
  onClick(): Promise<unknown>;
}

/** A button that asks the server for something, and says why if that fails. */
export function ActionButton({
  className = 'button compact',
  children,
  onClick,
}: ActionButtonProps): ReactNode {
  const { isPending, error, run } = useAction();
  return (
    <>
      <button type="button" className={className} disabled={isPending} onClick={() => run(onClick)}>
        {children}
      </button>
      <ErrorNotice error={error} />
    </>
  );
}
