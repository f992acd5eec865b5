import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, mkdir, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { OperatorError } from '../../platform/operator-error.js';
import { syncDirectory } from '../../platform/sync-directory.js';
import type { Config } from '../config.js';

export const KEY_NAMES = ['signing', 'sealing'] as const;
export type KeyName = (typeof KEY_NAMES)[number];

const SETTING_OF_KEY = { signing: 'SIGNING_KEY', sealing: 'SEALING_KEY' } as const;

const IF_LOST = {
  signing: 'run "fairgammon keys rotate"; past matches still verify',
  sealing: 'remove what is left of it and start again, which says what that costs',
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
  const remedy = ` Put it back from a copy; the first line of a backup has both keys. If it is lost, ${IF_LOST[name]}.`;
  const given = config[SETTING_OF_KEY[name]];
  if (given) return parseKeyText(given, SETTING_OF_KEY[name], remedy);
  const path = keyPath(config, name);
  if (!existsSync(path)) return undefined;
  const text = await readFile(path, 'utf8').catch((error: Error) => {
    throw new OperatorError(`Cannot read ${path}: ${error.message}. Check KEYS_DIR and its owner.`);
  });
  return parseKeyText(text, path, remedy);
}

/** Stores a key durably and gives the key that is then in the file: with `keep`, one that was there first. */
export async function writeKey(
  config: Config,
  name: KeyName,
  text: string,
  existing: 'keep' | 'replace',
): Promise<Buffer> {
  const path = keyPath(config, name);
  const draft = `${path}.${randomBytes(4).toString('hex')}`;
  await mkdir(config.KEYS_DIR, { recursive: true, mode: 0o700 });
  await writeFileAtomic(draft, `${text}\n`, { mode: 0o600 });
  try {
    // A link fails where the name is taken, so nodes that start together end up with one key.
    await (existing === 'keep' ? link : rename)(draft, path);
  } catch (error) {
    if (existing === 'replace' || !existsSync(path)) throw error;
  } finally {
    await rm(draft, { force: true });
  }
  syncDirectory(config.KEYS_DIR);
  return parseKeyText(await readFile(path, 'utf8'), path);
}
