import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { OperatorError, toError } from '../../platform/operator-error.js';
import type { Config } from '../../server/config.js';
import { matchesHash, nativeSha256, randomToken } from '../../server/keys/secrets.js';
import type { Logger } from '../../server/node/log.js';

export interface AdminToken {
  readonly name: string;
  readonly token: string;
}

const SHORT_BELOW = 20;
const NAME = /^[\p{L}\p{N}][\p{L}\p{N} .@_-]{0,63}$/u;
/** What an `Authorization` header can carry. */
const TOKEN = /^[\x21-\x7e]+$/;

/** Errors count the entries instead of quoting them: a malformed one may be a bare token. */
export function parseAdminTokens(text: string): AdminToken[] {
  const entries = text.split(',').filter((entry) => entry.trim() !== '');
  if (entries.length === 0) throw new OperatorError('ADMIN_TOKENS has no entry of the form name:token.');
  const seen = new Set<string>();
  return entries.map((entry, index) => {
    const refuse = (cause: string): never => {
      throw new OperatorError(`Entry ${index + 1} of ADMIN_TOKENS ${cause}.`);
    };
    const [, name = '', token = ''] =
      /^\s*([^:]*?)\s*:\s*(.*?)\s*$/s.exec(entry) ?? refuse('is not name:token');
    if (!NAME.test(name)) refuse('needs a name of up to 64 letters, digits, spaces or . @ _ -');
    if (!TOKEN.test(token)) refuse('needs a token of visible ASCII characters, without spaces');
    if (seen.has(token)) refuse('repeats a token, so the access log could not tell who used it');
    seen.add(token);
    return { name, token };
  });
}

export function tokenPath({ DATA_DIR }: Pick<Config, 'DATA_DIR'>): string {
  return resolve(join(DATA_DIR, 'admin-token'));
}

async function tokenFromFile(config: Config, log: Logger): Promise<AdminToken> {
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

/** Gives the name of the admin who has a token. */
export type Doorkeeper = (token: string) => string | undefined;

export async function loadDoorkeeper(config: Config, log: Logger): Promise<Doorkeeper> {
  const tokens = config.ADMIN_TOKENS
    ? parseAdminTokens(config.ADMIN_TOKENS)
    : [await tokenFromFile(config, log)];
  for (const { name, token } of tokens) {
    if (token.length < SHORT_BELOW)
      log.warn({ admin: name }, `an admin token of under ${SHORT_BELOW} characters may be guessed`);
  }
  const admins = tokens.map(({ name, token }) => ({ name, hash: nativeSha256(token) }));
  // Hashes are of one length, and all are compared, so the time taken tells nothing of any token.
  return (token) => admins.filter(({ hash }) => matchesHash(token, hash))[0]?.name;
}
