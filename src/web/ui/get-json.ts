import { FairgammonError } from '../../client/error.js';

const PATIENCE_MS = 8000;
const NO_ANSWER = { code: 'unreachable', message: 'The server does not answer.', retryable: true };

/**
 * Reads something that is only shown, from the server that sent this page. The SDK checks every answer
 * against a schema, which would make the first screen a fifth heavier.
 */
export async function getJson<Value>(path: string): Promise<Value> {
  const response = await fetch(`/api/v1${path}`, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(
    () => undefined,
  );
  const body = await response?.json().catch(() => undefined);
  if (response?.ok && body) return body;
  throw new FairgammonError(body?.error ?? NO_ANSWER);
}
