import { plain } from '../../formats/quoting.js';

/** Each is tried on every archive, which takes a while. */
export const MOST_PASSWORDS = 8;

/** A server's password is seven groups of four, without 0, 1, i, l and o. A word before it may look like a group. */
const GROUP = '[2-9a-hjkmnp-z]{4}';
const PASSWORD = new RegExp(`\\b(?=((?:${GROUP}[ -]{0,3}){6}${GROUP})\\b)`, 'g');

/** What may be a password in a text, spelt as a server does: people leave out the dashes, or type spaces or capitals. */
export function passwordsIn(text: string): string[] {
  const found = [...plain(text).toLowerCase().matchAll(PASSWORD)].slice(0, MOST_PASSWORDS);
  return found.map(([, typed = '']) => (typed.match(/\w{4}/g) ?? []).join('-'));
}
