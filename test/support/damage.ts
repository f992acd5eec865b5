import fc from 'fast-check';

/** What happens to a text on its way to support. Each takes the text and a number to vary by. */

const eachLine = (change) => (text, n) =>
  text
    .split('\n')
    .map((line, index) => (line ? change(line, index, n) : line))
    .join('\n');
const someLines = (change) =>
  eachLine((line, index, n) => ((index + n) % (1 + (n % 17)) === 0 ? change(line, n) : line));
const pick = (choices, n) => choices[n % choices.length];
const inRows = (text, width, end = '\n') =>
  text.replace(new RegExp(`[^\\n]{${width}}(?=[^\\n])`, 'gu'), `$&${end}`);
const wrap = (text, width, end = '\n') =>
  text.replace(new RegExp(`(?=[^\\n]{${width + 1}})([^\\n]{1,${width}}) (?=[^\\n])`, 'g'), `$1${end}`);
const escapeHtml = (text) => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
const base64 = (content) => inRows(Buffer.from(content).toString('base64'), 76);

function quotedPrintable(text, width = 72) {
  const encoded = Buffer.from(text)
    .toString('latin1')
    .replace(
      /[^\n -<>-~]| (?=\n)/g,
      (byte) => `=${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
    );
  return encoded.replace(new RegExp(`(?:=..|[^\\n=]){${width}}(?=[^\\n])`, 'g'), '$&=\n');
}

const CHAT_PREFIXES = [
  '[01.02.26, 09:30:00] Ann: ',
  '\u200e[2/1/26, 9:30:00\u202fAM] Ann Lee: ',
  '01/02/2026, 09:30 - Ann: ',
  '[01/02, 09:30] +44 7700 900123: ',
  'Ann, [01.02.2026 09:30]\n',
  'Ann  9:30 AM\n',
  'Аня — Today at 09:30\n',
  '09:30 <ann> ',
];

/** These lose nothing, so the verdict must be the clean text's. */
export const HARMLESS = {
  'a chat export': someLines((line, n) => pick(CHAT_PREFIXES, n) + line),
  'remarks after it': (text) =>
    `${text}\n1. White had all the luck\n2. black 6:6 24/18?!\nwhite takes\nText: "so"\nresult: I lost\n`,
  'words before it on its line': (text) => `Here it is: ${text}`,
  'a code fence': (text) => `\`\`\`\n${text}\n\`\`\`\n`,
  'lines joined into a paragraph': (text) => text.replace(/\n(?!$)/g, ' '),
  'a reply': (text, n) =>
    `On 1 Feb 2026, Ann wrote:\n${text.replace(/^/gm, pick(['> ', '>', '>> ', '> > '], n))}`,
  'a list that lost its numbers': (text) => text.replace(/^\d+\. /gm, ''),
  "Markdown's escapes": (text) => text.replace(/^(\d+)\./gm, '$1\\.').replace(/^\[(.*)\]$/gm, '\\[$1\\]'),
  "a word processor's lists and capitals": (text) =>
    text
      .replace(/^(\d+\.) (\w)/gm, (_, number, first) => `${number}\t${first.toUpperCase()}`)
      .replace(/^[wbrs](?=\w+[ :])/gm, (first) => first.toUpperCase()),
  'numbered lines': eachLine((line, index) => `${index + 1}\t${line}`),
  'a table': eachLine((line) => `| ${line} |`),
  'hidden marks': (text) => text.replace(/[0-9a-f]{16}/g, '$&\u200b'),
  'old line ends': (text, n) => text.replaceAll('\n', pick(['\r', '\r\n', '\r\r\n'], n)),
};

/** These may lose something, so no verdict is an answer too. */
export const HARMFUL = {
  'wrapping at spaces': (text, n) => wrap(text, 12 + (n % 60)),
  'wrapping inside words': (text, n) => inRows(text, 9 + (n % 70)),
  'wrapping with a mark': (text, n) => inRows(text, 20 + (n % 60), pick(['!\n ', '\\\n', '↵\n', '-\n'], n)),
  'quoted-printable without its headers': (text, n) => quotedPrintable(text, 20 + (n % 55)),
  'collapsed spaces': (text) => text.replace(/[ \t]+/g, ' '),
  'hardened spaces': (text) => text.replaceAll(' ', '\u00a0'),
  'curled quotes and dashes': (text, n) => {
    const [open, close] = pick(
      [
        ['“', '”'],
        ['„', '“'],
        ['«\u00a0', '\u00a0»'],
      ],
      n,
    );
    return text
      .replace(/(?<=\s)"/g, open)
      .replaceAll('"', close)
      .replaceAll("'", '’')
      .replaceAll('-', '–')
      .replaceAll('...', '…');
  },
  'rendered Markdown': (text) => text.replace(/([*_])(.+?)\1/g, '$2').replace(/\\(["\\])/g, '$1'),
  'a list numbered anew': (text, n) => {
    let count = 0;
    return text.replace(/^\d+\./gm, () => `${pick([1, ++count, 1 + ((count - 1) % 20)], n)}.`);
  },
  'some words in bold': someLines((line) => line.replace(/\d:\d/, '**$&**')),
  'HTML entities': escapeHtml,
  "a web page's source": (text) => `<!DOCTYPE html>\n<title>Forum</title>\n${html(text)}`,
  'another encoding': (text, n) =>
    pick([Buffer.from(text).toString('latin1'), text.replace(/[^\n -~]/g, '?'), text.normalize('NFD')], n),
  smileys: (text) => text.replaceAll(':3', '😺'),
  'a spreadsheet': eachLine((line) => (/[",]/.test(line) ? `"${line.replaceAll('"', '""')}"` : line)),
  capitals: (text) => text.toUpperCase(),
  'messages of limited length': (text, n) =>
    text.replace(new RegExp(`[^]{${200 + (n % 900)}}`, 'gu'), `$&\n${pick(CHAT_PREFIXES, n)}`),
  'page numbers': someLines((line, n) => `${line}\n\f${1 + (n % 3)}/3`),
  'somebody interrupting': someLines(
    (line, n) =>
      `${line}\nBob: ${pick(['so white takes', 'lol', 'black 6:6 24/18 again', '3. white 1:1?'], n)}`,
  ),
  'parts that overlap': (text, n) => {
    const lines = text.split('\n');
    const at = 16 + (n % Math.max(1, lines.length - 16));
    return [...lines.slice(0, at), ...lines.slice(at - 1 - (n % 4))].join('\n');
  },
  'a part left out': (text, n) =>
    text
      .split('\n')
      .toSpliced(Math.max(0, 30 + (n % 40)), 5, '[Quoted text hidden]')
      .join('\n'),
  'a lost end': (text, n) => text.slice(0, n % text.length) + pick(['', '\n', '…\n[Message clipped]'], n),
  'a lost beginning': (text, n) => text.slice(n % 150),
};

const mail = (headers, body) =>
  `From: Ann <ann@example.org>\nSubject: My match\nMIME-Version: 1.0\n${headers}\n\n${body}`.replaceAll(
    '\n',
    '\r\n',
  );
const part = (type, encoding, body) =>
  `--cut\nContent-Type: ${type}\nContent-Transfer-Encoding: ${encoding}\n\n${body}\n`;
const multipart = (kind, ...parts) =>
  mail(`Content-Type: multipart/${kind}; boundary=cut`, `${parts.join('')}--cut--\n`);
const html = (text) => `<div dir="ltr">${escapeHtml(text).replaceAll('\n', '<br>')}</div>`;
const TEXT = 'text/plain; charset=utf-8';

export const mailWith = (files, body = 'See the files.') =>
  multipart(
    'mixed',
    part(TEXT, '8bit', body),
    ...Object.entries(files).map(([name, bytes]) =>
      part(`application/octet-stream; name="${name}"`, 'base64', base64(bytes)),
    ),
  );

/** The file in which the text arrives. None of these loses anything. */
export const CARRIERS = {
  'a text file': (text) => text,
  'UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'a quoted-printable mail': (text) =>
    mail(`Content-Type: ${TEXT}\nContent-Transfer-Encoding: quoted-printable`, quotedPrintable(text)),
  'a base64 mail': (text) => mail(`Content-Type: ${TEXT}\nContent-Transfer-Encoding: base64`, base64(text)),
  'a flowed mail': (text) => mail(`Content-Type: ${TEXT}; format=flowed`, wrap(text, 30, ' \n')),
  'a mail in text and HTML': (text) =>
    multipart(
      'alternative',
      part(TEXT, '8bit', text),
      part('text/html; charset=utf-8', 'quoted-printable', quotedPrintable(html(text))),
    ),
  'an attachment': (text) => mailWith({ 'my game.txt': text }),
};

export const carried = (carrier, text) => ({
  [/mail|attachment/.test(carrier) ? 'copy.eml' : 'copy']: CARRIERS[carrier](text),
});

const step = fc.tuple(
  fc.constantFrom(...Object.keys({ ...HARMLESS, ...HARMFUL })),
  fc.integer({ min: 0, max: 99_999 }),
);

/** Up to three kinds of damage, and the file that the result is saved as. */
export const journeys = fc.noBias(
  fc.record({
    steps: fc.array(step, { minLength: 1, maxLength: 3 }),
    carrier: fc.constantFrom(...Object.keys(CARRIERS)),
  }),
);

export function damaged(text, { steps }) {
  return steps.reduce((copy, [name, n]) => (HARMLESS[name] ?? HARMFUL[name])(copy, n), text);
}
