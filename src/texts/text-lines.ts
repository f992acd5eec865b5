/** One line of a text that may have been through an editor, a chat or an e-mail. */
export interface TextLine {
  /** Counts from 1. */
  readonly line: number;
  /** Without quote marks before it, or space around it. */
  readonly raw: string;
  /** The same with single plain spaces and straight quotes. */
  readonly text: string;
}

/** Far above any line that we write. Longer ones are cut, which keeps every pattern quick. */
const LONGEST_LINE = 10_000;

const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g;
const WRAPPED_HASH = /^[0-9a-f]{64}$/i;

function straighten(text: string): string {
  return text.replace(/[“”„«»]/g, '"').replace(/[‘’]/g, "'");
}

/** Undoes what word processors and mail programs do to spaces, quotes and accents. */
export function plain(text: string): string {
  return straighten(text.normalize()).replace(INVISIBLE, '').replace(/\s+/g, ' ').trim();
}

/** The lines that are not blank. A hash that a mail program moved to a line of its own goes back. */
export function linesOf(text: string): TextLine[] {
  const lines: TextLine[] = [];
  for (const [index, written] of text.split(/\r\n|\r|\n/).entries()) {
    const raw = written
      .slice(0, LONGEST_LINE)
      .replace(/^[\s>]+/, '')
      .trimEnd();
    if (raw === '') continue;
    const previous = lines.at(-1);
    if (previous && WRAPPED_HASH.test(raw) && /(?::|white|black)$/.test(previous.text)) {
      lines[lines.length - 1] = { ...previous, text: `${previous.text} ${raw}` };
    } else {
      lines.push({ line: index + 1, raw, text: plain(raw) });
    }
  }
  return lines;
}

/** A JSON string in which nothing is left that `parseQuoted` could take for an editor's work. */
export function makeQuoted(value: string): string {
  return JSON.stringify(value).replace(
    /[“”„«»‘’\u00a0\u2028\u2029\ufffd]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/**
 * The JSON string in a line. It is read as it stands, unless the line around it shows that
 * an editor has curled its quotes or hardened its spaces.
 */
export function parseQuoted(raw: string): string | undefined {
  const [, lead = '', open, inner] = /^([^"“”„«]*)(["“”„«])(.*)["“”»][^"“”»]*$/s.exec(raw) ?? [];
  if (inner === undefined) return undefined;
  const spaced = lead.includes('\u00a0') ? inner.replaceAll('\u00a0', ' ') : inner;
  try {
    return JSON.parse(`"${open === '"' ? spaced : straighten(spaced)}"`);
  } catch {
    // Written by hand, with nothing escaped.
    return spaced;
  }
}
