/** The marks of a link's structure, escaped once or more. */
const ESCAPED_MARK = /%(?:25)*(23|26|3d|3f)/gi;

/**
 * A match's or a pairing's address as it was sent, from what mail filters and messages make of it:
 * `%23` for `#`, `&amp;` for `&`, the sentence's full stop after the id.
 */
export function repairAddress(address: string): string {
  const [, path, rest] = /^(\/[mp]\/[\w-]+)(.*)$/.exec(address) ?? [];
  if (!path || !rest) return address;
  const plain = rest
    .replace(ESCAPED_MARK, (_, hex) => decodeURIComponent(`%${hex}`))
    .replaceAll('&amp;', '&');
  return path + plain.replace(/^[^?#]*/, '');
}
