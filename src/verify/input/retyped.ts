import { isPlainWord } from '../../formats/quoting.js';
import { parseArchiveName } from '../../formats/shot-file.js';
import { type ChainedEvent, openedThrowsSchema } from '../../game/protocol/index.js';
import { CHAIN_START, linkViolation } from '../../game/record/chain.js';
import type { Receipt } from '../../game/record/receipt.js';
import { InputError } from './input-error.js';

// JSON that went through a mail or a word processor may still parse, with its strings changed: a name in another
// encoding, a space in a hash. Such programs change no number, and no plain word into another.

function isIntact(text: string): boolean {
  if (openedThrowsSchema.safeParse(text).success) return true;
  return isPlainWord(text) || (/^[\w.-]+$/.test(text) && parseArchiveName(text) !== undefined);
}

function mayBeRetyped(value: unknown): boolean {
  if (typeof value === 'string') return !isIntact(value);
  return typeof value === 'object' && value !== null && Object.entries(value).flat().some(mayBeRetyped);
}

export function retypedError(file: string): InputError {
  return new InputError('malformed', {
    file,
    cause: 'it is not valid JSON, and may be cut short or retyped',
  });
}

/** Refuses the event after `earlier`, whatever its form, if it has lost its hash to what may be retyping. */
export function checkRetypedEvent(file: string, earlier: readonly ChainedEvent[], item: unknown): void {
  const event: ChainedEvent = Object(item);
  const seq = earlier.length + 1;
  if ((event.seq ?? seq) !== seq || !mayBeRetyped(item)) return;
  if (linkViolation(earlier.at(-1)?.hash ?? CHAIN_START, event))
    throw new InputError('altered-event', { file, seq });
}

/** A field whose name was broken would be passed over as a later addition, and a broken head would be a false one. */
export function checkRetypedFields(file: string, json: Record<string, unknown>): void {
  const pages = Array.isArray(json.games) ? json.games : [];
  const names = [json, ...pages].flatMap((fields) => Object.keys(Object(fields)));
  if (names.some((name) => /[^\w-]/.test(name)) || mayBeRetyped([json.heads, json.commands]))
    throw retypedError(file);
}

/** A receipt's sequences are its longest lines, and so get wrapped, or their spaces hardened. */
export function respaced(file: string, receipt: Receipt): Receipt {
  const games = receipt.games.map((page) => {
    if (page.sequence === undefined) return page;
    const throws = page.sequence.replace(/\s/g, '');
    if (throws.replace(/\d:\d/g, '') !== '') throw retypedError(file);
    return { ...page, sequence: throws.replace(/(?<=:\d)(?=\d)/g, ' ') };
  });
  return { ...receipt, games };
}
