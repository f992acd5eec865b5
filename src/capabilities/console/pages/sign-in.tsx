import { type ReactNode, useState } from 'react';
import { TextField } from '../../../web/ui/fields.js';
import { ErrorNotice } from '../../../web/ui/notice.js';
import { useTitle } from '../../../web/ui/shell.js';
import { useAction } from '../../../web/ui/use-action.js';
import { signIn } from './api.js';

export function SignIn(): ReactNode {
  useTitle('Audit console');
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
      <h1>Audit console</h1>
      <TextField
        label="Admin token"
        type="password"
        autoComplete="current-password"
        required
        value={token}
        onChange={setToken}
      />
      <ErrorNotice error={error} />
      <button type="submit" className="button primary" disabled={isPending}>
        Sign in
      </button>
      <p className="muted small">
        It is one of <code>ADMIN_TOKENS</code>, or else the content of <code>admin-token</code> in the
        server's data folder. All that you look at or do here is logged under your name.
      </p>
    </form>
  );
}
