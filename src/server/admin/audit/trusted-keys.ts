import { hex32Schema } from '../../../game/protocol/index.js';
import { isPinned } from '../../../game/record/head.js';
import { hasVoucher } from '../../keys/vouchers.js';
import type { PlayContext } from '../../play/index.js';

async function isVouchedFor({ database, sealer, config }: PlayContext, publicKey: string): Promise<boolean> {
  if (!hex32Schema.safeParse(publicKey).success) return false;
  return isPinned(publicKey, config.AUDIT_TRUSTED_KEYS) || hasVoucher(database.prisma, sealer, publicKey);
}

/** The keys that an audit pins. A published key counts only if something outside the database vouches for it. */
export async function trustedKeys(services: PlayContext): Promise<string[]> {
  const { database, signer } = services;
  const trusted = [signer.publicKey];
  const others = await database.prisma.publicKey.findMany({
    where: { publicKey: { not: signer.publicKey } },
  });
  for (const { publicKey } of others) if (await isVouchedFor(services, publicKey)) trusted.push(publicKey);
  return trusted;
}
