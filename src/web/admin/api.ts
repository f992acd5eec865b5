import useSWR, { type SWRResponse } from 'swr';
import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { ADMIN_API, type RefusalBody } from '../../api/admin.js';
import { say } from '../../api/audit-wording/phrase.js';
import { ResponseError, request } from '../../sdk/http.js';
import { InputError } from '../../verify/index.js';
import { type TextOf, translator } from '../i18n.js';
import { usePreferences } from '../preferences.js';
import { saveFile } from '../ui/save-file.js';
import { frameText } from './text/frame-text.js';

const SIGNED_OUT = { name: '', token: '' };

/** It lasts as long as the tab. No cookie is set, so no other site can act in an admin's name. */
export const useSession = create(
  persist(() => SIGNED_OUT, { name: 'fairgammon-admin', storage: createJSONStorage(() => sessionStorage) }),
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

const words = (): TextOf<typeof frameText> => translator(frameText, usePreferences.getState().language);

function errorOf(error: unknown): Error {
  if (!(error instanceof ResponseError)) return new Error(words()('silent'));
  const { status, body } = error;
  const { reason }: Partial<RefusalBody> = body ?? {};
  if (!reason) return body ? error : new Error(words()('status', { status }));
  if ('input' in reason) return new InputError(reason.input.code, reason.input.values);
  return new Error(say(reason.phrase, usePreferences.getState().language));
}

/** Rejects with the server's reason, in the admin's language. */
export function ask(path: string, asking: Asking = {}): Promise<Response> {
  const { body, signal, token = useSession.getState().token } = asking;
  const options = { method: body ? 'POST' : 'GET', json: body, token, signal, isStreamed: true };
  return request(ADMIN_API + path, options).catch((error) => {
    if (error.status === 401) signOut();
    throw errorOf(error);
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
  if (/[^!-~]/.test(token)) throw new Error(words()('badToken'));
  const { name } = await askJson<{ name: string }>('/me', { token });
  useSession.setState({ name, token });
}
