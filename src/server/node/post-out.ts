import { toError } from '../../platform/operator-error.js';
import type { Services } from '../services.js';

interface Post extends Required<Pick<RequestInit, 'headers' | 'body'>> {
  /** How long to wait for the answer. */
  readonly answerMs: number;
}

/** `fetch` says only that it failed. Why is in the cause, which for a host of several addresses has only a code. */
function causeOf(thrown: unknown): string {
  const error = toError(toError(thrown).cause ?? thrown);
  return error.message || ('code' in error ? String(error.code) : error.name);
}

/** Posts to somebody else's server, and follows no redirect. Gives the answer without its body, or says why none came. */
export async function postOut(
  { clock, stopping }: Pick<Services, 'clock' | 'stopping'>,
  url: string,
  { headers, body, answerMs }: Post,
): Promise<Response | string> {
  // Not `AbortSignal.timeout`: within `any`, Node 20 collects it as garbage, and it never fires.
  const call = new AbortController();
  const stopWaiting = clock.after(answerMs, () => call.abort(new Error(`No answer in ${answerMs / 1000} s`)));
  const signal = AbortSignal.any([call.signal, stopping]);
  try {
    const response = await fetch(url, { method: 'POST', headers, body, signal, redirect: 'manual' });
    await response.body?.cancel().catch(() => {});
    return response;
  } catch (thrown) {
    return causeOf(thrown);
  } finally {
    stopWaiting();
  }
}
