// What makes a site safe to open again, after it has lost its latest history or its sealing key.
import { OperatorError } from '../../platform/operator-error.js';
import type { Queryable } from '../db/backend.js';
import type { PrismaClient } from '../db/generated/client.js';
import { writeSetting } from '../db/settings.js';
import { readKnownKeys, SEALING_FINGERPRINT } from '../keys/load-keys.js';
import { vouchFor } from '../keys/vouchers.js';
import type { Module } from '../module.js';
import type { Services } from '../services.js';

export interface Loss {
  /** The data is from a backup, and the site may have gone on after it. */
  readonly history: boolean;
  /** Nothing that is sealed can be opened. */
  readonly sealingKey: boolean;
}

const UNFINISHED_RESTORE = 'unfinished-restore';

/** What players are told. */
export function reasonFor({ history }: Loss): string {
  return history ? 'The site was restored from a backup.' : 'The server lost the key to its secrets.';
}

/** A sentence about so many things, unless there are none. */
export function tally(count: number, sentence: string): string[] {
  return count > 0 ? [`${count} ${sentence}`] : [];
}

/** The old vouchers no longer open, so the operator's word stands for the keys that are published now. */
async function adoptSealingKey({ database: { prisma, pool }, sealer }: Services): Promise<void> {
  for (const publicKey of (await readKnownKeys(pool)).publicKeys) await vouchFor(prisma, sealer, publicKey);
  await writeSetting(prisma, SEALING_FINGERPRINT, sealer.fingerprint);
}

/** A new sealing key is adopted last, so no server starts on a site whose recovery was cut off. */
export async function recover(services: Services, modules: readonly Module[], loss: Loss): Promise<string[]> {
  const told: string[] = [];
  // From the top down, so that a tournament takes back its own pairings before they are cancelled under it.
  for (const module of modules.toReversed()) told.unshift(...((await module.recover?.(loss)) ?? []));
  if (loss.sealingKey) await adoptSealingKey(services);
  return told;
}

/** Stored together with the restored rows, and removed once the site is safe. */
export async function markRestoreBegun(session: Queryable): Promise<void> {
  await session.query(`INSERT INTO settings VALUES ($1, '') ON CONFLICT DO NOTHING`, [UNFINISHED_RESTORE]);
}

export async function markRestoreDone({ setting }: PrismaClient): Promise<void> {
  await setting.delete({ where: { name: UNFINISHED_RESTORE } });
}

export async function refuseUnfinishedRestore({ setting }: PrismaClient): Promise<void> {
  if (!(await setting.findUnique({ where: { name: UNFINISHED_RESTORE } }))) return;
  throw new OperatorError(
    '"fairgammon restore" has not finished on this database. If it was cut off, restore again into a new one.',
  );
}
