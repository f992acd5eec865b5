import { FAULTS, type Fault } from '../../game/tournament/fault.js';
import { translator } from '../i18n.js';
import { usePreferences } from '../preferences.js';
import { sendJson } from '../ui/get-json.js';
import { failureText } from './finding-text.js';

/** Asks something of a tournament. A rule that refuses it is told in the user's language. */
export function post<Answer>(id: string, route: string, body?: object): Promise<Answer> {
  return sendJson<Answer>(`POST /tournaments/${id}/${route}`, body).catch((error) => {
    const fault = (Object.keys(FAULTS) as Fault[]).find((code) => FAULTS[code] === error.message);
    throw fault ? new Error(translator(failureText, usePreferences.getState().language)(fault)) : error;
  });
}
