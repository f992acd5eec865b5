import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';

/** The text of a user's file: UTF-8, or what its byte-order mark says. Undefined for any other bytes. */
export function decodeText(bytes: Uint8Array): string | undefined {
  try {
    const text = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
    // UTF-16 without its mark would pass for UTF-8.
    return text.includes('\0') ? undefined : text;
  } catch {
    return undefined;
  }
}
