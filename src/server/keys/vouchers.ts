// Whoever can write to the database could sign a forged match with a key of their own, and publish that key.
// So each of our public keys is also stored under the sealing key, which such a writer does not have.

import { keyIdOf } from '../../game/record/head.js';
import { readSetting, writeSetting } from '../db/settings.js';
import type { Transaction } from '../db/transaction.js';
import type { Reseal } from './reseal.js';
import type { Sealer } from './sealer.js';

const LABEL = 'voucher for a signing key';
const PREFIX = 'signing-key-voucher:';

export function vouchFor(transaction: Transaction, sealer: Sealer, publicKey: string): Promise<void> {
  const voucher = sealer.seal(LABEL, publicKey).toString('base64');
  return writeSetting(transaction, PREFIX + keyIdOf(publicKey), voucher);
}

export async function hasVoucher(
  transaction: Transaction,
  sealer: Sealer,
  publicKey: string,
): Promise<boolean> {
  const voucher = await readSetting(transaction, PREFIX + keyIdOf(publicKey));
  try {
    return sealer.open(LABEL, Buffer.from(voucher ?? '', 'base64')) === publicKey;
  } catch {
    return false;
  }
}

export async function resealVouchers({ setting }: Transaction, reseal: Reseal): Promise<void> {
  for (const { name, value } of await setting.findMany({ where: { name: { startsWith: PREFIX } } })) {
    const sealed = Buffer.from(reseal(LABEL, Buffer.from(value, 'base64')));
    await setting.update({ where: { name }, data: { value: sealed.toString('base64') } });
  }
}
