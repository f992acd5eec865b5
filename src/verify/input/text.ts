import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { Parser } from 'htmlparser2';

/** A web page, the HTML of a mail, or the XML inside a word processor's file. */
const MARKUP = /^\s*<(?:!doctype|\?xml|html|head|meta|body|div|p|pre|table|span|ol)[\s>]/i;
const BLOCK = /^(?:\w+:)?(?:p|div|br|li|tr|pre|blockquote|h\d?|line-break)$/;
const GAP = /^(?:\w+:)?(?:td|tab|s)$/;
const UNSEEN = ['script', 'style'];

function shownBy(markup: string): string {
  const parts: string[] = [];
  let isShown = true;
  const endLine = (): void => {
    if (parts.at(-1)?.endsWith('\n') === false) parts.push('\n');
  };
  const parser = new Parser(
    {
      onopentagname(name) {
        isShown = !UNSEEN.includes(name);
        if (BLOCK.test(name)) endLine();
        else if (GAP.test(name)) parts.push(' ');
      },
      onclosetag(name) {
        isShown = true;
        if (BLOCK.test(name)) endLine();
      },
      ontext: (text) => isShown && parts.push(text),
    },
    { recognizeSelfClosing: true },
  );
  parser.end(markup);
  return parts.join('');
}

/** What a person sees who opens the file. */
export function textOf(name: string, bytes: Uint8Array): string {
  const text = legacyHookDecode(bytes);
  const isMarkup = /\.html?$/i.test(name) ? /<\/\w+>|<br/i.test(text) : MARKUP.test(text);
  return isMarkup ? shownBy(text) : text;
}
