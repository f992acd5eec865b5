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
  const { setting } = database.prisma;
  const value = makeValue(sealer.seal(name, randomToken(32)));
  await setting.createMany({ data: [{ name, value }], skipDuplicates: true });
  const kept = await setting.findUniqueOrThrow({ where: { name } });
  try {
    return sealer.open(name, parseValue(kept.value));
  } catch {
    await setting.deleteMany({ where: kept });
    return loadKeptSecret(services, name);
  }
}

export async function resealKeptSecret(
  { setting }: Transaction,
  name: string,
  reseal: Reseal,
): Promise<void> {
  const kept = await setting.findUnique({ where: { name } });
  if (kept)
    await setting.update({
      where: { name },
      data: { value: makeValue(reseal(name, parseValue(kept.value))) },
    });
}
