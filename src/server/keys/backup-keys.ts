// A backup holds the signing key under the sealing key, and does not hold the sealing key.
import { OperatorError } from '../../platform/operator-error.js';
import type { Config } from '../config.js';
import type { Header } from '../db/backup/backup-file.js';
import {
  type KeyName,
  keySource,
  makeKeyText,
  parseKeyText,
  readKey,
  readRetiredKey,
  writeKey,
} from './key-file.js';
import { isSealingKey, isSigningKey, type KnownKeys } from './load-keys.js';
import { Sealer } from './sealer.js';

const LABEL = 'signing key in a backup';

export function sealSigningKey(signingKey: Buffer, sealingKey: Buffer): string {
  return new Sealer(sealingKey).seal(LABEL, makeKeyText(signingKey)).toString('base64');
}

/** A backup of format 1 has its keys as they are. */
function plainKey({ keys }: Header, name: KeyName): Buffer | undefined {
  const text = keys?.[`${name}.key`];
  return text === undefined ? undefined : parseKeyText(text, `The backup's ${name}.key`);
}

function signingKeyIn(header: Header, sealingKey: Buffer | undefined): Buffer | undefined {
  if (!header.sealedSigningKey || !sealingKey) return plainKey(header, 'signing');
  const text = new Sealer(sealingKey).open(LABEL, Buffer.from(header.sealedSigningKey, 'base64'));
  return parseKeyText(text, "The backup's signing key");
}

function inTheWay(config: Config, name: KeyName): OperatorError {
  return new OperatorError(
    `${keySource(config, name)} holds another ${name} key than the backup's, so nothing was restored. ` +
      'Move that key aside, and restore again.',
  );
}

/** The key that the backup's secrets are under, if it is anywhere at hand. */
export async function findSealingKey(
  config: Config,
  header: Header,
  known: KnownKeys,
  given: Buffer | undefined,
): Promise<Buffer | undefined> {
  const candidates = [
    given,
    await readKey(config, 'sealing'),
    await readRetiredKey(config, known.fingerprint),
    plainKey(header, 'sealing'),
  ];
  return candidates.find((key) => isSealingKey(key, known));
}

/**
 * Writes the backup's keys where there are none. A key that is there stays if this site has changed to it since
 * the backup, and stops the restore if it is a stranger. Checks both keys before it writes either.
 */
export async function installKeys(
  config: Config,
  header: Header,
  known: KnownKeys,
  sealingKey: Buffer | undefined,
): Promise<void> {
  const signingKey = signingKeyIn(header, sealingKey);
  const [sealing, signing] = [await readKey(config, 'sealing'), await readKey(config, 'signing')];
  if (
    sealingKey &&
    sealing &&
    !sealing.equals(sealingKey) &&
    !(await readRetiredKey(config, known.fingerprint))
  )
    throw inTheWay(config, 'sealing');
  if (signingKey && signing && !signing.equals(signingKey)) {
    const isLater = [sealingKey, sealing].some((key) => key && isSigningKey(signing, key, known));
    if (!isLater) throw inTheWay(config, 'signing');
  }
  if (sealingKey && !sealing) await writeKey(config, 'sealing', makeKeyText(sealingKey), 'keep');
  if (signingKey && !signing) await writeKey(config, 'signing', makeKeyText(signingKey), 'keep');
}
