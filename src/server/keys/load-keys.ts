import { OperatorError } from '../../platform/operator-error.js';
import type { Config } from '../config.js';
import type { Queryable } from '../db/backend.js';
import type { Database } from '../db/database.js';
import type { PrismaClient } from '../db/generated/client.js';
import { type KeyName, keySource, makeKeyText, readKey, writeKey } from './key-file.js';
import { isRotatedIn } from './rotation.js';
import { Sealer } from './sealer.js';
import { Signer } from './signer.js';
import { vouchFor } from './vouchers.js';

export const SEALING_FINGERPRINT = 'sealing-key-fingerprint';

export interface Keys {
  readonly sealer: Sealer;
  readonly signer: Signer;
}

/** What a database remembers of its keys. Until a server has run on it, that is nothing. */
export interface KnownKeys {
  readonly fingerprint: string | null;
  readonly publicKeys: readonly string[];
}

const IF_LOST: Record<KeyName, string> = {
  sealing: 'If it is lost for good, "fairgammon keys abandon" says what that costs, and lets the site go on.',
  signing: 'If it is lost, or you want a new one, run "fairgammon keys rotate"; past matches still verify.',
};

/** Raw SQL, because this is also asked of tables that have yet to be upgraded. */
export async function readKnownKeys(database: Queryable): Promise<KnownKeys> {
  const { rows } = await database.query(
    `SELECT (SELECT value FROM settings WHERE name = $1) AS fingerprint,
      ARRAY(SELECT public_key FROM public_keys) AS "publicKeys"`,
    [SEALING_FINGERPRINT],
  );
  return rows[0];
}

export function isSealingKey(key: Buffer | undefined, { fingerprint }: KnownKeys): key is Buffer {
  return key !== undefined && new Sealer(key).fingerprint === fingerprint;
}

/** One that has signed before, or that `keys rotate` made for this site. */
export function isSigningKey(key: Buffer, sealingKey: Buffer, { publicKeys }: KnownKeys): boolean {
  return publicKeys.includes(new Signer(key).publicKey) || isRotatedIn(key, sealingKey);
}

export function wrongKey(config: Config, name: KeyName, key: Buffer | undefined): OperatorError {
  return new OperatorError(
    `The ${name} key (${keySource(config, name)}) is ${key ? 'not the one that this database uses' : 'missing'}. ` +
      `Nothing was changed. Put the right key back; every node needs the same one. ${IF_LOST[name]}`,
  );
}

/** Writes nothing. */
export async function refuseWrongKeys(config: Config, database: Queryable): Promise<void> {
  const known = await readKnownKeys(database);
  const [sealing, signing] = [await readKey(config, 'sealing'), await readKey(config, 'signing')];
  const hasSigned = known.publicKeys.length > 0;
  if (known.fingerprint === null && !hasSigned) return;
  if (!isSealingKey(sealing, known)) throw wrongKey(config, 'sealing', sealing);
  if (hasSigned && !(signing && isSigningKey(signing, sealing, known)))
    throw wrongKey(config, 'signing', signing);
}

/** The keys at hand, and new ones for those that are not. */
export async function readOrMakeKeys(config: Config): Promise<Keys> {
  const readOrMake = async (name: KeyName): Promise<Buffer> =>
    (await readKey(config, name)) ?? writeKey(config, name, makeKeyText(), 'keep');
  return { sealer: new Sealer(await readOrMake('sealing')), signer: new Signer(await readOrMake('signing')) };
}

/** A signing key is published beside the earlier ones before it signs anything. */
export async function publishSigningKey(prisma: PrismaClient, { sealer, signer }: Keys): Promise<void> {
  const { id, publicKey } = signer;
  await vouchFor(prisma, sealer, publicKey);
  await prisma.publicKey.createMany({ data: [{ id, publicKey }], skipDuplicates: true });
}

/** Only a database on which no server has run takes any keys, or has new ones made for it. */
export async function loadKeys(config: Config, { prisma, pool }: Database): Promise<Keys> {
  await refuseWrongKeys(config, pool);
  const keys = await readOrMakeKeys(config);
  const data = [{ name: SEALING_FINGERPRINT, value: keys.sealer.fingerprint }];
  await prisma.setting.createMany({ data, skipDuplicates: true });
  // Of nodes that start together with different keys, one wins.
  await refuseWrongKeys(config, pool);
  await publishSigningKey(prisma, keys);
  return keys;
}
