// Every call that asks for a match, or shows one, notes its terms here. A client that then connects in this
// program holds the server to them, with nothing for the caller to pass along or forget.
import { type AgreedTerms, agreedTermsSchema } from '../game/record/agreed-terms.js';

/** A hundred full lobbies. */
const MOST_KEPT = 10_000;

/** By the id of a match, or of the pairing that is to become one. */
const noted = new Map<string, AgreedTerms>();

/** Terms never change, so what was noted first stands. */
export function noteTerms(id: string, terms: AgreedTerms | undefined): void {
  const stated = Object.entries(agreedTermsSchema.safeParse(terms).data ?? {});
  noted.set(id, {
    ...Object.fromEntries(stated.filter(([, value]) => value !== undefined)),
    ...noted.get(id),
  });
  const [oldest = ''] = noted.keys();
  if (noted.size > MOST_KEPT) noted.delete(oldest);
}

export function notedTerms(id: string): AgreedTerms | undefined {
  return noted.get(id);
}
