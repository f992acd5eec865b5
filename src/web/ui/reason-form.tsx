import { type ReactNode, useState } from 'react';
import { LIMITS } from '../../game/protocol/limits.js';
import { useText } from '../i18n.js';
import { TextField } from './fields.js';
import { Form } from './form.js';
import { uiText } from './text.js';

interface ReasonFormProps {
  readonly action?: string;
  /** The field's label, which may say who will see the reason. */
  readonly label?: string;
  readonly isDangerous?: boolean;
  readonly children: ReactNode;
  onSubmit(reason: string): Promise<unknown>;
}

/** Confirms what an admin or an organiser is about to do, and asks why. */
export function ReasonForm({ action, label, isDangerous, children, onSubmit }: ReasonFormProps): ReactNode {
  const t = useText(uiText);
  const [reason, setReason] = useState('');
  return (
    <Form action={action ?? t('confirm')} isDangerous={isDangerous} onSubmit={() => onSubmit(reason)}>
      {children}
      <TextField
        label={label ?? t('reason')}
        required
        maxLength={LIMITS.reasonLength}
        value={reason}
        onChange={setReason}
      />
    </Form>
  );
}
