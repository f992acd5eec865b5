import { type ReactNode, useState } from 'react';
import { useText } from '../i18n.js';
import { TextField } from '../ui/fields.js';
import { ErrorNotice } from '../ui/notice.js';
import { useTitle } from '../ui/title.js';
import { useAction } from '../ui/use-action.js';
import { signIn } from './api.js';
import { frameText } from './text/frame-text.js';

export function SignIn(): ReactNode {
  const t = useText(frameText);
  useTitle(t('console'));
  const [token, setToken] = useState('');
  const { run, isPending, error } = useAction();
  return (
    <form
      className="card stack sign-in"
      onSubmit={(event) => {
        event.preventDefault();
        run(() => signIn(token));
      }}
    >
      <h1>{t('console')}</h1>
      <TextField
        label={t('token')}
        type="password"
        autoComplete="current-password"
        required
        value={token}
        onChange={setToken}
      />
      <ErrorNotice error={error} />
      <button type="submit" className="button primary" disabled={isPending}>
        {t('signIn')}
      </button>
      <p className="muted small">{t.rich('tokenIs', { code: (name) => <code>{name}</code> })}</p>
    </form>
  );
}
