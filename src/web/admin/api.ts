import useSWR, { type SWRResponse } from 'swr';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { ADMIN_API } from '../../api/admin.js';
import { refusalText } from '../../api/audit-wording/refusals.js';
import { invitationRefusalText } from '../../api/sign-up-invitations.js';
import { request } from '../../sdk/http.js';
import { InputError } from '../../verify/index.js';
import { isCodeOf } from '../../verify/report/messages.js';
import { TextError, withReason } from '../ui/error-text.js';
import { lenientStorage } from '../ui/lenient-storage.js';
import { saveFile } from '../ui/save-file.js';
import { consoleText } from './text/console-text.js';

const SIGNED_OUT = { name: '', token: '' };

/** It lasts as long as the tab. No cookie is set, so no other site can act in an admin's name. */
export const useSession = create(
  persist(() => SIGNED_OUT, { name: 'fairgammon-admin', storage: lenientStorage(() => sessionStorage) }),
);

export function signOut(): void {
  useSession.setState(SIGNED_OUT);
}

interface Asking {
  /** Makes the request a POST. */
  readonly body?: object;
  readonly signal?: AbortSignal;
  readonly token?: string;
}

/** Rejects with the server's reason, in the admin's language. */
export function ask(path: string, asking: Asking = {}): Promise<Response> {
  const { body, signal, token = useSession.getState().token } = asking;
  const options = { method: body ? 'POST' : 'GET', json: body, token, signal, isStreamed: true };
  return request(ADMIN_API + path, options).catch((error) => {
    if (error.status === 401) signOut();
    const { code = '', values } = error.reason ?? {};
    throw isCodeOf('input', code)
      ? new InputError(code, values)
      : withReason(error, refusalText, invitationRefusalText);
  });
}

export async function askJson<Answer>(path: string, asking?: Asking): Promise<Answer> {
  return (await ask(path, asking)).json();
}

export function useAnswer<Answer>(path: string): SWRResponse<Answer> {
  return useSWR(path, (key: string) => askJson<Answer>(key));
}

export async function* askLines<Line>(path: string, asking: Asking): AsyncGenerator<Line[]> {
  const reader = (await ask(path, asking)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let read = await reader?.read(); read && !read.done; read = await reader?.read()) {
    const lines = (rest + read.value).split('\n');
    rest = lines.pop() ?? '';
    yield lines.map((line) => JSON.parse(line));
  }
}

/** A plain link could not carry the token. */
export async function download(path: string, name: string): Promise<void> {
  saveFile(name, new Uint8Array(await (await ask(path)).arrayBuffer()));
}

export async function signIn(typed: string): Promise<void> {
  const token = typed.trim();
  if (/[^!-~]/.test(token)) throw new TextError(consoleText, { code: 'badToken' });
  const { name } = await askJson<{ name: string }>('/me', { token });
  useSession.setState({ name, token });
}
