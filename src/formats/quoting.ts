/** What mail programs, chats and web pages put into a text unseen. Marks that reverse what a reader sees are not among them. */
export const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u202a\u202c\u2060\u2068\u2069\ufeff]/g;

function straighten(text: string): string {
  return text.replace(/[“”„«»]/g, '"').replace(/[‘’]/g, "'");
}

/** Undoes what word processors and mail programs do to spaces, quotes, dashes and accents. */
export function plain(text: string): string {
  return straighten(text.normalize())
    .replace(INVISIBLE, '')
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Whether it reaches a reader as it was written, whatever program carries it. */
export function isPlainWord(text: string): boolean {
  return /^[a-z\d-]+$/i.test(text);
}

function escaped(mark: string): string {
  return `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** A JSON string in which nothing is left that `parseQuoted` could take for an editor's work. */
export function makeQuoted(value: string): string {
  return JSON.stringify(value).replace(/[“”„«»‘’\u00a0\u2028\u2029\ufffd]/g, escaped);
}

/** The same for a text that dice depend on. It keeps the spaces that a web page collapses, and the marks that Markdown eats. */
export function makeExactlyQuoted(value: string): string {
  const isPaired = (mark: string): boolean => value.indexOf(mark) !== value.lastIndexOf(mark);
  return makeQuoted(value)
    .replace(/(?<=^"| ) | (?="$)/g, escaped)
    .replace(/[*_~`]/g, (mark) => (isPaired(mark) ? escaped(mark) : mark));
}

/**
 * The JSON string in a statement. It is read as it stands, unless the words around it show that
 * an editor has curled its quotes or hardened its spaces. A line break in it was a space.
 */
export function parseQuoted(raw: string): string | undefined {
  const [, lead = '', open, inner] = /^([^"“”„«]*)(["“”„«])(.*)["“”»][^"“”»]*$/s.exec(raw) ?? [];
  if (inner === undefined) return undefined;
  const unwrapped = inner.replace(/\n+/g, ' ');
  const spaced = lead.includes('\u00a0') ? unwrapped.replaceAll('\u00a0', ' ') : unwrapped;
  try {
    return JSON.parse(`"${open === '"' ? spaced : straighten(spaced)}"`);
  } catch {
    // Written by hand, with nothing escaped.
    return spaced;
  }
}
