import { readSetting, settleSetting, writeSetting } from '../db/settings.js';
import type { Transaction } from '../db/transaction.js';
import type { Services } from '../services.js';
import type { Reseal } from './reseal.js';
import { randomToken } from './secrets.js';

const makeValue = (sealed: Uint8Array): string => `v1 ${Buffer.from(sealed).toString('base64')}`;
const parseValue = (value: string): Buffer => Buffer.from(value.slice('v1 '.length), 'base64');

/** A random secret that all nodes share, sealed among the settings. One that no longer opens is replaced. */
export async function loadKeptSecret(
  services: Pick<Services, 'database' | 'sealer'>,
  name: string,
): Promise<string> {
  const { database, sealer } = services;
  const value = await settleSetting(database.prisma, name, makeValue(sealer.seal(name, randomToken(32))));
  try {
    return sealer.open(name, parseValue(value));
  } catch {
    // By its value too, since another node may have replaced it already.
    await database.prisma.setting.deleteMany({ where: { name, value } });
    return loadKeptSecret(services, name);
  }
}

export async function resealKeptSecret(
  transaction: Transaction,
  name: string,
  reseal: Reseal,
): Promise<void> {
  const kept = await readSetting(transaction, name);
  if (kept) await writeSetting(transaction, name, makeValue(reseal(name, parseValue(kept))));
}
