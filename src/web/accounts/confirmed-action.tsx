import { type ReactNode, useState } from 'react';
import { MEMBER_LIMITS } from '../../api/accounts.js';
import { useText } from '../i18n.js';
import { DialogButton } from '../ui/dialog.js';
import { TextField } from '../ui/fields.js';
import { Form } from '../ui/form.js';
import { Notice } from '../ui/notice.js';
import { PasswordField } from './password-field.js';
import { memberText } from './text.js';

interface Props {
  readonly title: string;
  /** What is asked for besides the password. */
  readonly asks?: 'label' | 'newPassword';
  readonly warning?: string;
  act(password: string, asked: string): Promise<unknown>;
}

function Questions({ asks, warning, act }: Omit<Props, 'title'>): ReactNode {
  const t = useText(memberText);
  const [password, setPassword] = useState('');
  const [asked, setAsked] = useState('');
  return (
    <Form action={t('continue')} isDangerous={warning !== undefined} onSubmit={() => act(password, asked)}>
      {warning && <Notice tone="warn">{warning}</Notice>}
      <PasswordField value={password} onChange={setPassword} />
      {asks === 'newPassword' && <PasswordField isNew value={asked} onChange={setAsked} />}
      {asks === 'label' && (
        <TextField
          label={t('label')}
          required
          maxLength={MEMBER_LIMITS.labelLength}
          value={asked}
          onChange={setAsked}
        />
      )}
    </Form>
  );
}

/** A button for something that the server does only with the password. */
export function ConfirmedAction({ title, act, ...questions }: Props): ReactNode {
  return (
    <DialogButton label={title} className={`button compact ${questions.warning ? 'danger' : ''}`}>
      {(close) => <Questions {...questions} act={(password, asked) => act(password, asked).then(close)} />}
    </DialogButton>
  );
}
