import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { environment } from '../../../src/cli/environment.js';

const [home, folder] = [process.cwd(), mkdtempSync(join(tmpdir(), 'fairgammon-env-'))];
const LINES = ['SITE_NAME="Клуб Nardy"', '# a comment', 'DATABASE_URL=postgresql://db/site?sslmode=require'];

beforeAll(() => {
  process.chdir(folder);
  vi.stubEnv('SITE_NAME', undefined).stubEnv('DATABASE_URL', undefined);
});
afterAll(() => {
  process.chdir(home);
  rmSync(folder, { recursive: true });
});

test.each([
  ['nothing odd', LINES.join('\n')],
  ['a byte order mark and Windows line ends', `\ufeff${LINES.join('\r\n')}\r\n`],
  ['UTF-16 and its byte order mark', Buffer.from(`\ufeff${LINES.join('\n')}`, 'utf16le')],
  ['old Mac line ends', LINES.join('\r')],
  ['lines of blanks', LINES.join('\n \t \n')],
  ['indentation', LINES.map((line) => `  ${line}  `).join('\n')],
  ['spaces around the signs', LINES.map((line) => line.replace('=', ' = ')).join('\n')],
  ['a line that sets nothing', LINES.join('\nMy settings\n')],
])('.env with %s loses no setting', (_, text) => {
  writeFileSync('.env', text);
  expect(environment()).toMatchObject({
    SITE_NAME: 'Клуб Nardy',
    DATABASE_URL: 'postgresql://db/site?sslmode=require',
  });
});

test('.env in another encoding is refused by name', () => {
  writeFileSync('.env', `${LINES.join('\n')}\n# café`, 'latin1');
  expect(environment).toThrow('Cannot read .env as UTF-8 text');
});
