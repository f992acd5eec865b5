import { deleteSetting, readSetting, writeSetting } from '../db/settings.js';
import type { Transaction } from '../db/transaction.js';

const SETTING = 'last-backup';

export interface LastBackup {
  /** Of the newest daily backup that was written and read back, in epoch milliseconds. */
  readonly madeAt: number | null;
  readonly bytes: number | null;
  /** Why the latest try failed, if it did. */
  readonly failure: string | null;
}

export async function lastBackup(prisma: Transaction): Promise<LastBackup> {
  const text = await readSetting(prisma, SETTING);
  return text === undefined ? { madeAt: null, bytes: null, failure: null } : JSON.parse(text);
}

export function noteBackup(prisma: Transaction, backup: LastBackup): Promise<void> {
  return writeSetting(prisma, SETTING, JSON.stringify(backup));
}

export function forgetBackup(prisma: Transaction): Promise<void> {
  return deleteSetting(prisma, SETTING);
}
