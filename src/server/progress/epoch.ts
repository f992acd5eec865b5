// The site's epoch is random, and new after a restore. What a device sent in an earlier one may be lost here.
import { randomUUID } from 'node:crypto';
import { readSetting, settleSetting, writeSetting } from '../db/settings.js';
import type { Transaction } from '../db/transaction.js';

const SETTING = 'progress-epoch';

export async function currentEpoch(transaction: Transaction): Promise<string> {
  return (await readSetting(transaction, SETTING)) ?? settleSetting(transaction, SETTING, randomUUID());
}

/** Each member's total holds a copy, which saves an exchange one query. */
export async function beginEpoch(transaction: Transaction): Promise<void> {
  const epoch = randomUUID();
  await writeSetting(transaction, SETTING, epoch);
  await transaction.progressTotal.updateMany({ data: { epoch } });
}
