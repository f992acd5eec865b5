import { readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { expect, test } from 'vitest';
import { readConfig, SETTING_NAMES } from '../../../src/server/config.js';
import { startServer } from '../../../src/server/server.js';

test('.env.example lists every setting at its default, and the manual names each', () => {
  const example = parse(readFileSync('.env.example', 'utf8').replace(/^#(?=[A-Z_]+=)/gm, ''));
  const manual = readFileSync('docs/configuration.md', 'utf8');
  const names = SETTING_NAMES;
  expect(Object.keys(example).sort()).toEqual([...new Set(names)].sort());
  expect(readConfig(example)).toEqual(readConfig({}));
  expect(names.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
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
  [{ ARCHIVE_PREFIX: '../../x' }, 'ARCHIVE_PREFIX: expected up to 40'],
  [{ TLS_CERT: 'cert.pem' }, 'set both TLS_CERT and TLS_KEY'],
  [{ FRAME_ORIGINS: 'https://club.example;script-src' }, 'FRAME_ORIGINS: expected an origin'],
  [{ PUBLIC_URL: 'play.example.org' }, 'PUBLIC_URL: expected an origin'],
  [{ MATCH_CREATION: 'nobody' }, 'MATCH_CREATION: Invalid option'],
  [{ SERVICE_KEYS: 'club:one,hunter2' }, /^Entry 2 of SERVICE_KEYS is not name:token.$/],
  [{ WEBHOOK_URL: 'http://127.0.0.1/hook' }, 'WEBHOOK_SECRET: WEBHOOK_URL needs one'],
  [{ WEBHOOK_URL: 'file:///hook' }, 'WEBHOOK_URL: expected an http or https address'],
  [{ WEBHOOK_URL: 'http://ann:hunter2@127.0.0.1/' }, 'WEBHOOK_URL: must have no user or password'],
  [{ WEBHOOK_SECRET: `whsec_${btoa('x'.repeat(23))}` }, 'WEBHOOK_SECRET: expected whsec_ and the base64'],
])('%j is refused by name', async (env, cause) => {
  await expect(startServer({ PORT: '0', ...env })).rejects.toThrow(cause);
});
