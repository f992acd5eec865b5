import { readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { expect, test } from 'vitest';
import { readConfig, SETTING_NAMES } from '../../src/server/config.js';

test('.env.example lists every setting at its default, and the manual names each', () => {
  const example = parse(readFileSync('.env.example', 'utf8').replace(/^#(?=[A-Z_]+=)/gm, ''));
  const manual = readFileSync('docs/configuration.md', 'utf8');
  expect(Object.keys(example).sort()).toEqual(SETTING_NAMES.toSorted());
  expect(readConfig(example)).toEqual(readConfig({}));
  expect(SETTING_NAMES.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});

test('with nothing set, the server is private to this machine and uses the embedded database', () => {
  expect(readConfig({ DATABASE_URL: ' ' })).toMatchObject({
    HOST: '127.0.0.1',
    PORT: 3000,
    DATABASE_URL: undefined,
  });
});

test.each([
  [{ PORT: 'eighty' }, 'PORT: expected a number'],
  [{ PORT: '70000' }, 'PORT: Too big'],
  [{ OFFSET_SECONDS: '1,5' }, 'OFFSET_SECONDS: expected a number'],
  [{ DICE_SCHEMES: 'classic,seeded' }, 'DICE_SCHEMES: Invalid option'],
  [{ ARCHIVE_PREFIX: '../x' }, 'ARCHIVE_PREFIX: expected up to 40'],
  [{ TLS_CERT: 'cert.pem' }, 'set both TLS_CERT and TLS_KEY'],
])('%j is refused by name', (env, cause) => {
  expect(() => readConfig(env)).toThrow(cause);
});
