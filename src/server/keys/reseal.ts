import { HOUR_MS } from '../../platform/time-units.js';
import type { PrismaClient } from '../db/generated/client.js';
import { writeSetting } from '../db/settings.js';
import type { Module } from '../module.js';
import { SEALING_FINGERPRINT } from './load-keys.js';
import type { Sealer } from './sealer.js';
import { resealVouchers } from './vouchers.js';

/** Gives a value as the new key seals it. One that the old key does not open is of no use already, and stays as it is. */
export type Reseal = (label: string, sealed: Uint8Array) => Uint8Array<ArrayBuffer>;

const LONGEST_MS = 6 * HOUR_MS;

/** Moves every secret that is still needed to another sealing key, all or nothing. */
export function resealDatabase(
  prisma: PrismaClient,
  modules: readonly Module[],
  { from, to }: { readonly from: Sealer; readonly to: Sealer },
): Promise<void> {
  const reseal: Reseal = (label, sealed) => {
    try {
      return to.seal(label, from.open(label, sealed));
    } catch {
      return Buffer.from(sealed);
    }
  };
  return prisma.$transaction(
    async (transaction) => {
      await resealVouchers(transaction, reseal);
      for (const module of modules) await module.reseal?.(transaction, reseal);
      await writeSetting(transaction, SEALING_FINGERPRINT, to.fingerprint);
    },
    { timeout: LONGEST_MS },
  );
}
