import { hex32Schema } from '../../protocol/index.js';
import { isPinned, keyIdOf } from '../../record/head.js';
import type { Services } from '../../server/services.js';
import { readSetting, writeSetting } from './store/settings.js';

// Whoever can write to the database could sign a forged match with a key of their own, and publish that key.
// So a published key counts only if something outside the database vouches for it.

const VOUCHER_LABEL = 'voucher for a signing key';
const voucherName = (publicKey: string): string => `signing-key-voucher:${keyIdOf(publicKey)}`;

/** Seals this node's public key, so that it is still trusted on other nodes, and after it is rotated out. */
export async function vouchForOwnKey({ database, sealer, signer }: Services): Promise<void> {
  const voucher = sealer.seal(VOUCHER_LABEL, signer.publicKey).toString('base64');
  await writeSetting(database.prisma, voucherName(signer.publicKey), voucher);
}

async function isVouchedFor({ database, sealer, config }: Services, publicKey: string): Promise<boolean> {
  if (!hex32Schema.safeParse(publicKey).success) return false;
  if (isPinned(publicKey, config.AUDIT_TRUSTED_KEYS)) return true;
  const voucher = await readSetting(database.prisma, voucherName(publicKey));
  try {
    return sealer.open(VOUCHER_LABEL, Buffer.from(voucher ?? '', 'base64')) === publicKey;
  } catch {
    return false;
  }
}

/** The keys that an audit pins. */
export async function trustedKeys(services: Services): Promise<string[]> {
  const { database, signer } = services;
  const trusted = [signer.publicKey];
  const others = await database.prisma.publicKey.findMany({
    where: { publicKey: { not: signer.publicKey } },
  });
  for (const { publicKey } of others) if (await isVouchedFor(services, publicKey)) trusted.push(publicKey);
  return trusted;
}
