import { withReason } from '../ui/error-text.js';
import { sendJson } from '../ui/get-json.js';
import { failureText } from './finding-text.js';

/** Asks something of a tournament. A rule that refuses it is told in the user's language. */
export function post<Answer>(id: string, route: string, body?: object): Promise<Answer> {
  return sendJson<Answer>(`POST /tournaments/${id}/${route}`, body).catch((error) => {
    throw withReason(error, failureText);
  });
}
