// The log's origin and key. They are made once, and kept in the database with the key sealed.

import { randomBytes } from 'node:crypto';
import { SigningKey } from '../../game/record/ed25519.js';
import { OperatorError } from '../../platform/operator-error.js';
import { deleteSetting, readSetting, settleSetting, writeSetting } from '../db/settings.js';
import type { Transaction } from '../db/transaction.js';
import type { Reseal } from '../keys/reseal.js';
import type { Services } from '../services.js';

export interface Identity {
  readonly origin: string;
  readonly key: SigningKey;
}

interface Stored {
  readonly origin: string;
  readonly sealed: Uint8Array;
}

const SETTING = 'public-log';

function labelOf(origin: string): string {
  return `key of the log ${origin}`;
}

function makeValue({ origin, sealed }: Stored): string {
  return `v1 ${origin} ${Buffer.from(sealed).toString('base64')}`;
}

function parseValue(value: string): Stored {
  const [, origin = '', sealed = ''] = value.split(' ');
  return { origin, sealed: Buffer.from(sealed, 'base64') };
}

export async function loadIdentity(services: Services): Promise<Identity> {
  const { config, database, sealer } = services;
  const fresh = `${URL.parse(config.PUBLIC_URL ?? '')?.host ?? 'fairgammon'}/log/${randomBytes(8).toString('hex')}`;
  const value = makeValue({
    origin: fresh,
    sealed: sealer.seal(labelOf(fresh), randomBytes(32).toString('hex')),
  });
  const { origin, sealed } = parseValue(await settleSetting(database.prisma, SETTING, value));
  try {
    return { origin, key: new SigningKey(sealer.open(labelOf(origin), sealed)) };
  } catch {
    throw new OperatorError(
      `The stored key of the public log ${origin} is damaged. Put back the row "${SETTING}" of the table settings, ` +
        'or make a backup and restore it, which begins a new origin.',
    );
  }
}

export async function resealIdentity(transaction: Transaction, reseal: Reseal): Promise<void> {
  const kept = await readSetting(transaction, SETTING);
  if (!kept) return;
  const { origin, sealed } = parseValue(kept);
  await writeSetting(transaction, SETTING, makeValue({ origin, sealed: reseal(labelOf(origin), sealed) }));
}

/** The next start makes a new identity, which has signed nothing that it could contradict. */
export async function forgetIdentity(transaction: Transaction): Promise<string[]> {
  await deleteSetting(transaction, SETTING);
  return ['The public log goes on under a new origin, so its watchers must start a new mirror.'];
}
