import { FairgammonError } from '../../sdk/error.js';

const PATIENCE_MS = 8000;
const NO_ANSWER = { code: 'unreachable', message: 'The server does not answer.', retryable: true };

/**
 * Reads something that is only shown, from the server that sent this page. The SDK checks every answer
 * against a schema, which would make the first screen a fifth heavier.
 */
export function getJson<Value>(path: string): Promise<Value> {
  return sendJson(`GET ${path}`);
}

/** `route` is such as `POST /session`. The member's cookie goes along. */
export async function sendJson<Value>(route: string, sent?: object, bearer?: string): Promise<Value> {
  const [method, path] = route.split(' ');
  const headers = {
    ...(sent && { 'content-type': 'application/json' }),
    ...(bearer && { authorization: `Bearer ${bearer}` }),
  };
  const init = {
    method,
    headers,
    body: sent && JSON.stringify(sent),
    signal: AbortSignal.timeout(PATIENCE_MS),
  };
  const response = await fetch(`/api/v1${path}`, init).catch(() => undefined);
  const body = await response?.json().catch(() => undefined);
  if (response?.ok && body) return body;
  throw new FairgammonError(body?.error ?? NO_ANSWER);
}
