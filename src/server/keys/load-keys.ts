import { OperatorError } from '../../platform/operator-error.js';
import type { PrismaClient } from '../../store/generated/client.js';
import type { MatchRow } from '../../store/matches/change.js';
import type { Config } from '../config.js';
import { keyPath, keySource, makeKeyText, readKey, writeKey } from './key-file.js';
import { Sealer } from './sealer.js';
import { Signer } from './signer.js';

export const SEALING_FINGERPRINT = 'sealing-key-fingerprint';

/** A key that the database has not seen is published beside the earlier ones: that is all there is to rotation. */
export async function loadSigner(config: Config, prisma: PrismaClient): Promise<Signer> {
  const hasSigned = (await prisma.publicKey.count()) > 0;
  const key = await readKey(config, 'signing');
  if (!key && hasSigned) {
    throw new OperatorError(
      `The signing key ${keyPath(config, 'signing')} is missing. Put it back, or set SIGNING_KEY. ` +
        'If it is lost, "fairgammon keys rotate" makes a new one; past matches still verify.',
    );
  }
  const signer = new Signer(key ?? (await writeKey(config, 'signing', makeKeyText(), 'keep')));
  await prisma.publicKey.createMany({
    data: [{ id: signer.id, publicKey: signer.publicKey }],
    skipDuplicates: true,
  });
  return signer;
}

/** The matches whose secrets are still under the sealing key. */
export function findUnfinished(prisma: Pick<PrismaClient, 'match'>): Promise<MatchRow[]> {
  return prisma.match.findMany({ where: { state: { in: ['waiting', 'playing'] } } });
}

/** Whether the sealing key at hand is the one that the database uses. */
export async function hasSealingKey(config: Config, prisma: PrismaClient): Promise<boolean> {
  const key = await readKey(config, 'sealing');
  return key !== undefined && isSealedUnder(key, prisma);
}

export async function isSealedUnder(key: Buffer, prisma: PrismaClient): Promise<boolean> {
  const known = await prisma.setting.findUnique({ where: { name: SEALING_FINGERPRINT } });
  return new Sealer(key).fingerprint === known?.value;
}

/** Another sealing key is accepted only when nothing depends on the old one: no unfinished match, no other node. */
export async function loadSealer(
  config: Config,
  prisma: PrismaClient,
  hasOtherNodes: boolean,
): Promise<Sealer> {
  const where = { name: SEALING_FINGERPRINT };
  const known = (await prisma.setting.findUnique({ where }))?.value;
  const key = await readKey(config, 'sealing');
  if (key && new Sealer(key).fingerprint === known) return new Sealer(key);

  const unfinished = (await findUnfinished(prisma)).length;
  const refusal = new OperatorError(
    `The sealing key (${keySource(config, 'sealing')}) is ` +
      `${key ? 'not the one that this database uses' : 'missing'}, and ` +
      `${unfinished > 0 ? `${unfinished} unfinished match(es) need` : 'another node is using'} it. ` +
      'Put the right key back; every node needs the same one. If it is lost, see "fairgammon keys abandon --help".',
  );
  if (known !== undefined && (unfinished > 0 || hasOtherNodes)) throw refusal;

  const sealer = new Sealer(key ?? (await writeKey(config, 'sealing', makeKeyText(), 'keep')));
  if (known !== undefined) await prisma.setting.deleteMany({ where: { ...where, value: known } });
  await prisma.setting.createMany({ data: [{ ...where, value: sealer.fingerprint }], skipDuplicates: true });
  // Of nodes that start together with different keys, one wins.
  if ((await prisma.setting.findUnique({ where }))?.value !== sealer.fingerprint) throw refusal;
  return sealer;
}
