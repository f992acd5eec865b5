import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, mkdir, readFile, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { OperatorError } from '../../platform/operator-error.js';
import { syncDirectory } from '../../platform/sync-directory.js';
import type { Config } from '../config.js';
import { Sealer } from './sealer.js';

export type KeyName = 'signing' | 'sealing';

type Existing = 'keep' | 'replace';

const SETTING_OF_KEY = { signing: 'SIGNING_KEY', sealing: 'SEALING_KEY' } as const;

const IF_LOST = {
  signing: 'run "fairgammon keys rotate"; past matches still verify',
  sealing: 'remove what is left of it and run "fairgammon keys abandon"',
} as const;

export function keyPath({ KEYS_DIR }: Config, name: KeyName): string {
  return join(KEYS_DIR, `${name}.key`);
}

/** Where a key is looked for, to tell the operator. */
export function keySource(config: Config, name: KeyName): string {
  return config[SETTING_OF_KEY[name]] ? SETTING_OF_KEY[name] : keyPath(config, name);
}

export function makeKeyText(key: Buffer = randomBytes(32)): string {
  return `v1:${key.toString('hex')}`;
}

export function parseKeyText(text: string, source: string, remedy = ''): Buffer {
  const hex = /^v1:([0-9a-f]{64})$/i.exec(text.trim())?.[1];
  if (!hex)
    throw new OperatorError(`${source} does not hold a key: expected "v1:" and 64 hex digits.${remedy}`);
  return Buffer.from(hex, 'hex');
}

/** From its environment variable if that is set, or else from its file. */
export async function readKey(config: Config, name: KeyName): Promise<Buffer | undefined> {
  const remedy = ` Put it back from a copy. If it is lost, ${IF_LOST[name]}.`;
  const given = config[SETTING_OF_KEY[name]];
  if (given) return parseKeyText(given, SETTING_OF_KEY[name], remedy);
  return readKeyFile(keyPath(config, name), remedy);
}

async function readKeyFile(path: string, remedy?: string): Promise<Buffer | undefined> {
  if (!existsSync(path)) return undefined;
  const text = await readFile(path, 'utf8').catch((error: Error) => {
    throw new OperatorError(`Cannot read ${path}: ${error.message}. Check KEYS_DIR and its owner.`);
  });
  return parseKeyText(text, path, remedy);
}

/** Stores a key durably and gives the key that is then in the file: with `keep`, one that was there first. */
export function writeKey(config: Config, name: KeyName, text: string, existing: Existing): Promise<Buffer> {
  return writeKeyFile(keyPath(config, name), text, existing);
}

async function writeKeyFile(path: string, text: string, existing: Existing): Promise<Buffer> {
  const draft = `${path}.${randomBytes(4).toString('hex')}`;
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFileAtomic(draft, `${text}\n`, { mode: 0o600 });
  try {
    // A link fails where the name is taken, so nodes that start together end up with one key.
    await (existing === 'keep' ? link : rename)(draft, path);
  } catch (error) {
    if (existing === 'replace' || !existsSync(path)) throw error;
  } finally {
    await rm(draft, { force: true });
  }
  syncDirectory(dirname(path));
  return parseKeyText(await readFile(path, 'utf8'), path);
}

function retiredPath({ KEYS_DIR }: Config, fingerprint: string): string {
  return join(KEYS_DIR, `sealing-${fingerprint.slice(0, 16)}.key`);
}

/** Keeps a sealing key that is being replaced, because the backups that were made under it still need it. */
export async function retireKey(config: Config, key: Buffer): Promise<void> {
  await writeKeyFile(retiredPath(config, new Sealer(key).fingerprint), makeKeyText(key), 'keep');
}

export async function readRetiredKey(
  config: Config,
  fingerprint: string | null,
): Promise<Buffer | undefined> {
  // The fingerprint comes from a backup, and must not name a path.
  return fingerprint && /^[0-9a-f]+$/.test(fingerprint)
    ? readKeyFile(retiredPath(config, fingerprint))
    : undefined;
}
