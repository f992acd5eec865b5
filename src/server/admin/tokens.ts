import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { OperatorError, toError } from '../../platform/operator-error.js';
import type { Config } from '../config.js';
import { type NamedToken, parseNamedTokens, TOKEN } from '../http/bearer-auth.js';
import { randomToken } from '../keys/secrets.js';
import type { Logger } from '../node/log.js';

export function tokenPath({ DATA_DIR }: Pick<Config, 'DATA_DIR'>): string {
  return resolve(join(DATA_DIR, 'admin-token'));
}

async function tokenFromFile(config: Config, log: Logger): Promise<NamedToken> {
  const file = tokenPath(config);
  let token: string;
  try {
    if (!existsSync(file)) {
      await mkdir(config.DATA_DIR, { recursive: true, mode: 0o700 });
      await writeFileAtomic(file, `${randomToken()}\n`, { mode: 0o600 });
    }
    token = (await readFile(file, 'utf8')).trim();
  } catch (error) {
    throw new OperatorError(
      `Cannot keep an admin token in ${file}: ${toError(error).message}. Set ADMIN_TOKENS.`,
    );
  }
  if (!TOKEN.test(token))
    throw new OperatorError(`${file} holds no token. Delete it to have a new one made.`);
  log.info({ file }, 'ADMIN_TOKENS is not set: the token for /admin is in this file');
  return { name: 'admin', token };
}

export async function loadAdminTokens(config: Config, log: Logger): Promise<NamedToken[]> {
  return config.ADMIN_TOKENS
    ? parseNamedTokens('ADMIN_TOKENS', config.ADMIN_TOKENS)
    : [await tokenFromFile(config, log)];
}
