// What the receiver has asked of every delivery, on all nodes: to wait, or to stop.

import { sha256Hex } from '../../game/dice/index.js';
import { DAY_MS } from '../../platform/time-units.js';
import { deleteSetting, readSetting, writeSetting } from '../db/settings.js';
import type { Transaction } from '../db/transaction.js';

export interface Hold {
  /** Infinite after 410 Gone. */
  readonly until: number;
  readonly status: number;
}

/** A hold is for one address. That may have a secret in it, so only its hash is stored. */
const SETTING = 'webhook-hold';
const LONGEST_WAIT_MS = DAY_MS;

/** `Retry-After` is seconds or a date. Too many requests with neither are given the usual time until a retry. */
export function holdAskedBy({ status, headers }: Response, now: number, retryAt: number): Hold | undefined {
  if (status === 410) return { status, until: Number.POSITIVE_INFINITY };
  const after = headers.get('retry-after') ?? '';
  const until = /^\d+$/.test(after) ? now + 1000 * Number(after) : Date.parse(after);
  if (until > now) return { status, until: Math.min(until, now + LONGEST_WAIT_MS) };
  return status === 429 ? { status, until: retryAt } : undefined;
}

export async function readHold(transaction: Transaction, url: string): Promise<Hold | undefined> {
  const [, mark, until, status] = (await readSetting(transaction, SETTING))?.split(' ') ?? [];
  return mark === sha256Hex(url) ? { until: Number(until), status: Number(status) } : undefined;
}

/** Answers to calls that were already under way do not shorten a hold. */
export async function extendHold(transaction: Transaction, url: string, hold: Hold): Promise<void> {
  if (hold.until > ((await readHold(transaction, url))?.until ?? 0))
    await writeSetting(transaction, SETTING, `v1 ${sha256Hex(url)} ${hold.until} ${hold.status}`);
}

export function liftHold(transaction: Transaction): Promise<void> {
  return deleteSetting(transaction, SETTING);
}
