import { decodeText } from '../../formats/decode.js';
import type { MatchSummary } from '../../game/protocol/index.js';
import { FairgammonError } from '../../sdk/error.js';
import { hasEnded, parseEventFiles, termsOf } from '../../verify/input/event-file.js';
import { IS_SINGLE_FILE } from '../offline/is-single-file.js';
import { seatAt } from '../online/seats.js';
import { getJson } from '../ui/get-json.js';

/**
 * Whether a record or a receipt is of a match that is still played on this site. A receipt without an ending may
 * only be old, so the server is asked. Without its answer, a match counts as running if this browser sits in it.
 */
export async function isOfRunningMatch(file: Uint8Array): Promise<boolean> {
  const [eventFile] = parseEventFiles('', decodeText(file) ?? '', new Map());
  const terms = eventFile && !hasEnded(eventFile) && termsOf(eventFile);
  if (!terms || terms.dice === 'seeded' || IS_SINGLE_FILE) return false;
  try {
    return (await getJson<MatchSummary>(`/matches/${encodeURIComponent(terms.id)}`)).state !== 'ended';
  } catch (error) {
    if (error instanceof FairgammonError && error.code === 'not-found') return false;
    const held = await seatAt(terms.id);
    return held !== undefined && !held.summary;
  }
}
