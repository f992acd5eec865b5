import type { PrismaClient } from '../../store/generated/client.js';
import { OperatorError } from '../../store/operator-error.js';
import type { Config } from '../config.js';
import { keyPath, makeKeyText, readKey, writeKey } from './key-file.js';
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

  const unfinished = await prisma.match.count({ where: { state: { in: ['waiting', 'playing'] } } });
  const refusal = new OperatorError(
    `The sealing key (${config.SEALING_KEY ? 'SEALING_KEY' : keyPath(config, 'sealing')}) is ` +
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
