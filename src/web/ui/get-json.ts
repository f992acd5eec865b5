import { requestJson } from '../../sdk/http.js';

const PATIENCE_MS = 8000;

/**
 * Reads something that is only shown, from the server that sent this page. The SDK checks every answer
 * against a schema, which would make the first screen a fifth heavier.
 */
export function getJson<Value>(path: string): Promise<Value> {
  return sendJson(`GET ${path}`);
}

/** `route` is such as `POST /session`. The member's cookie goes along. */
export function sendJson<Value>(route: string, json?: object, token?: string): Promise<Value> {
  const [method, path] = route.split(' ');
  return requestJson(`/api/v1${path}`, { method, json, token, timeout: PATIENCE_MS });
}
