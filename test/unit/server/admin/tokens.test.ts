import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fastify } from 'fastify';
import { expect, test } from 'vitest';
import { systemClock } from '../../../../src/platform/clock.js';
import { loadAdminTokens } from '../../../../src/server/admin/tokens.js';
import { readConfig } from '../../../../src/server/config.js';
import { bearerAuth, parseNamedTokens } from '../../../../src/server/http/bearer-auth.js';
import { createLog } from '../../../../src/server/node/log.js';

async function load(settings) {
  const [config, lines] = [readConfig(settings), []];
  const log = createLog(config, { write: (line) => lines.push(line) });
  const app = fastify({ loggerInstance: log });
  const tokens = await loadAdminTokens(config, log);
  app.get('/', bearerAuth({ log, steadyClock: systemClock }, tokens, 'an admin token'));
  const nameOf = async (token) => {
    const answer = await app.inject({ url: '/', headers: { authorization: `Bearer ${token}` } });
    return answer.statusCode === 200 ? answer.body : undefined;
  };
  return { nameOf, log: lines.join('') };
}

test('each token names its admin, and a short one gets a warning', async () => {
  const { nameOf, log } = await load({ ADMIN_TOKENS: ` ada : s3:cr3t , Вера:${'v'.repeat(20)},` });
  expect(await Promise.all(['s3:cr3t', 'v'.repeat(20), 's3', '', 'ada'].map(nameOf))).toEqual([
    'ada',
    'Вера',
    undefined,
    undefined,
    undefined,
  ]);
  expect(log).toMatch(/^[^\n]*"ada".*may be guessed[^\n]*\n$/);
  expect(log).not.toContain('cr3t');
});

test.for([
  ['secret', /Entry 1 .* not name:token/],
  ['ada:one,:secret', /Entry 2 .* needs a name/],
  ['ada:', /Entry 1 .* needs a token/],
  ['ada:my secret', /without spaces/],
  ['ada:secret,eve:secret', /Entry 2 .* repeats/],
  [',', /no entry/],
])('%s is refused without being quoted', ([text, cause]) => {
  expect(() => parseNamedTokens('ADMIN_TOKENS', text)).toThrow(cause);
  expect(() => parseNamedTokens('ADMIN_TOKENS', text)).not.toThrow(/secret/);
});

test('with none set, a token is made once, kept private, and only its place is logged', async (context) => {
  const folder = mkdtempSync(join(tmpdir(), 'fairgammon-token-'));
  context.onTestFinished(() => rmSync(folder, { recursive: true }));
  const DATA_DIR = join(folder, 'data');
  const file = join(DATA_DIR, 'admin-token');
  const { log } = await load({ DATA_DIR });
  const token = readFileSync(file, 'utf8').trim();
  expect([token.length, statSync(file).mode & 0o777]).toEqual([48, 0o600]);
  expect(log).toContain(file);
  expect(log).not.toContain(token);
  expect(await (await load({ DATA_DIR })).nameOf(token)).toBe('admin');
});
