import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { PAGE_BYTES } from '../../../src/api/pages.js';
import { RETENTION_DAYS } from '../../../src/api/retention.js';
import { LOOK_EVERY_MS } from '../../../src/server/site/operator-pages.js';
import { ManualClock } from '../../support/clock.js';
import { startTestServer } from '../../support/server.js';
import { Visitor } from '../accounts/support.js';

const [clock, PAGES_DIR] = [new ManualClock(), mkdtempSync(join(tmpdir(), 'pages-'))];
let server;
const get = (path) => new Visitor(server.url).ask(`GET ${path}`);
const htmlOf = async (name, lang = 'en') => (await get(`/pages/${name}?lang=${lang}`)).html;

function save(files) {
  mkdirSync(PAGES_DIR, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(PAGES_DIR, name), content);
  clock.skip(LOOK_EVERY_MS);
}

beforeAll(async () => {
  server = await startTestServer({ PAGES_DIR, BACKUPS_KEPT: '3' }, { clock });
});
beforeEach(() => {
  rmSync(PAGES_DIR, { recursive: true, force: true });
  clock.skip(LOOK_EVERY_MS);
});
afterAll(() => server.close().then(() => rmSync(PAGES_DIR, { recursive: true, force: true })));

test('with no files, there is a privacy page with the times that the server keeps to', async () => {
  expect((await get('/site')).pages).toEqual(['privacy']);
  await expect(htmlOf('rules')).rejects.toThrow('not-found');
  await expect(htmlOf('other')).rejects.toThrow('malformed');
  const { outage, ...personal } = RETENTION_DAYS;
  for (const [lang, day] of [
    ['en', 'day'],
    ['ru', 'д'],
  ]) {
    const html = await htmlOf('privacy', lang);
    for (const days of [...Object.values(personal), 3]) expect(html).toContain(` ${days} ${day}`);
  }
});

test('a reader gets their language, or else what there is, and an edit needs no restart', async () => {
  save({
    'rules.md': 'Be kind',
    'rules.ru.md': 'Не грубите',
    'privacy.ru.md': 'Наше',
    'contact.md': ' \r\n',
  });
  expect((await get('/site')).pages).toEqual(['privacy', 'rules']);
  expect(await get('/pages/rules')).toEqual({ html: '<p>Be kind</p>\n', language: null });
  expect(await get('/pages/rules?lang=ru')).toEqual({ html: '<p>Не грубите</p>\n', language: 'ru' });
  expect(await htmlOf('privacy')).toBe('<p>Наше</p>\n');
  save({ 'rules.md': 'Be quick' });
  expect(await htmlOf('rules')).toBe('<p>Be quick</p>\n');
});

const TEXT = '# Да\r\n\r\n- a\r\n';
test.each([
  ['rules.md', 'UTF-8 with a mark', `\ufeff${TEXT}`],
  ['Rules.MD.txt', 'UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
  ['rules.md', 'UTF-16, big end first', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
])('%s is read as Notepad saves it in %s', async (name, _, content) => {
  save({ [name]: content });
  expect(await htmlOf('rules')).toBe('<h1>Да</h1>\n<ul>\n<li>a</li>\n</ul>\n');
});

test('markup in a file stays text', async () => {
  save({
    'contact.md': '<script>a()</script> [b](javascript:b()) ![c](/c.png) me@club.example\n\n|d|\n|:-:|\n|e|',
  });
  const html = await htmlOf('contact');
  expect(html).not.toMatch(/<script|<img|href="javascript|style=/);
  expect(html).toContain('&lt;script&gt;');
  expect(html).toContain('href="mailto:me@club.example"');
});

test.each([
  ['![Our <hall>](https://club.example/a.png)', '<a href="https://club.example/a.png">Our &lt;hall&gt;</a>'],
  ['![](https://club.example/a.png)', '<a href="https://club.example/a.png">https://club.example/a.png</a>'],
  ['![Logo](logo.png)', 'Logo'],
  ['[![Logo](https://club.example/a.png)](https://club.example)', '<a href="https://club.example">Logo</a>'],
  ['[Write](contact.md) [us](./Rules.ru.md#fees)', '<a href="/contact">Write</a> <a href="/rules">us</a>'],
  ['[Theirs](https://club.example/rules.md)', '<a href="https://club.example/rules.md">Theirs</a>'],
])('%s is shown as %s', async (text, html) => {
  save({ 'rules.md': text, 'contact.md': text });
  for (const name of ['rules', 'contact']) expect(await htmlOf(name)).toBe(`<p>${html}</p>\n`);
});

test('a file that cannot be shown is passed over, and logged once with the cause', async () => {
  const warn = vi.spyOn(server.context.log, 'warn');
  save({
    'privacy.md': 'a'.repeat(PAGE_BYTES + 1),
    'rules.md': Buffer.from('caf\xe9', 'latin1'),
    'contacts.md': 'Write',
  });
  mkdirSync(join(PAGES_DIR, 'contact.md'));
  expect(await htmlOf('privacy')).toContain('what the software');
  save({});
  expect((await get('/site')).pages).toEqual(['privacy']);
  expect(warn.mock.calls.flat()).toEqual(
    [/^contact.md.*cannot read/, /^contacts.md.*Name it/, /^privacy.md.*100 KB/, /^rules.md.*UTF-8/].map(
      (cause) => expect.stringMatching(cause),
    ),
  );
});
