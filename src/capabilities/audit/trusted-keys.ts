import { hex32Schema } from '../../protocol/index.js';
import { isPinned } from '../../record/head.js';
import { hasVoucher } from '../../server/keys/vouchers.js';
import type { Services } from '../../server/services.js';

async function isVouchedFor({ database, sealer, config }: Services, publicKey: string): Promise<boolean> {
  if (!hex32Schema.safeParse(publicKey).success) return false;
  return isPinned(publicKey, config.AUDIT_TRUSTED_KEYS) || hasVoucher(database.prisma, sealer, publicKey);
}

/** The keys that an audit pins. A published key counts only if something outside the database vouches for it. */
export async function trustedKeys(services: Services): Promise<string[]> {
  const { database, signer } = services;
  const trusted = [signer.publicKey];
  const others = await database.prisma.publicKey.findMany({
    where: { publicKey: { not: signer.publicKey } },
  });
  for (const { publicKey } of others) if (await isVouchedFor(services, publicKey)) trusted.push(publicKey);
  return trusted;
}
