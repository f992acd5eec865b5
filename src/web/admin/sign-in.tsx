import { type ReactNode, useState } from 'react';
import { useText } from '../i18n.js';
import { TextField } from '../ui/fields.js';
import { Form } from '../ui/form.js';
import { useTitle } from '../ui/title.js';
import { signIn } from './api.js';
import { consoleText } from './text/console-text.js';

export function SignIn(): ReactNode {
  const t = useText(consoleText);
  useTitle(t('console'));
  const [token, setToken] = useState('');
  return (
    <div className="card stack sign-in">
      <h1>{t('console')}</h1>
      <Form action={t('signIn')} onSubmit={() => signIn(token)}>
        <TextField
          label={t('token')}
          type="password"
          autoComplete="current-password"
          required
          value={token}
          onChange={setToken}
        />
      </Form>
      <p className="muted small">{t.rich('tokenIs', { code: (name) => <code>{name}</code> })}</p>
    </div>
  );
}
