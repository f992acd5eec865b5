import type { Subscription } from '../../api/push.js';
import { retentionMs } from '../../api/retention.js';
import { sha256Hex } from '../../game/dice/index.js';
import { refused } from '../../game/protocol/index.js';
import type { Caller } from '../accounts/index.js';
import type { Transaction } from '../db/transaction.js';
import type { Services } from '../services.js';

/** A browser renews its subscription whenever it opens the site. */
export const LAPSE_MS = retentionMs('subscription');
export const MOST_OF_RECIPIENT = 10;
const MOST_OF_SITE = 100_000;

/** The newest that are in force. A seat that a member has adopted is reached through the account alone. */
export async function subscriptionsOf({ database, clock }: Services, recipient: string): Promise<string[]> {
  const [kind, key] = recipient.split(':');
  const [member, hash] = kind === 'member' ? [Number(key), ''] : [null, key];
  const now = clock.now();
  const rows = await database.prisma.$queryRaw<{ id: string }[]>`
    SELECT id FROM push_subscriptions
    WHERE (member = coalesce(${member}::int, (SELECT member FROM kept_seats WHERE token_hash = ${hash}))
        OR token_hashes @> ARRAY[${hash}::text] AND NOT EXISTS (SELECT FROM kept_seats WHERE token_hash = ${hash}))
      AND renewed_at >= ${new Date(now - LAPSE_MS)}
      AND (session IS NULL OR EXISTS (SELECT FROM member_sessions WHERE id = session AND expires_at > ${new Date(now)}))
    ORDER BY renewed_at DESC LIMIT ${MOST_OF_RECIPIENT}`;
  return rows.map(({ id }) => id);
}

/** Takes the place of all that this browser has said before. */
export async function subscribe(
  { database, clock }: Services,
  { endpoint, keys, language, tokens }: Subscription,
  site: string,
  caller: Caller | undefined,
): Promise<void> {
  const { pushSubscription } = database.prisma;
  const id = sha256Hex(endpoint);
  const [member, session] = caller ? [caller.member.number, caller.device] : [null, null];
  const tokenHashes = tokens.map((token) => sha256Hex(token));
  const update = {
    endpoint,
    ...keys,
    language,
    site,
    tokenHashes,
    member,
    session,
    renewedAt: new Date(clock.now()),
  };
  if (!(await pushSubscription.count({ where: { id } })) && (await pushSubscription.count()) >= MOST_OF_SITE)
    throw refused('limit-reached', `This site sends notifications to at most ${MOST_OF_SITE} browsers.`);
  await pushSubscription.upsert({ where: { id }, create: { id, ...update }, update });
  if (member === null) return;
  const surplus = await pushSubscription.findMany({
    where: { member },
    orderBy: { renewedAt: 'desc' },
    skip: MOST_OF_RECIPIENT,
  });
  await pushSubscription.deleteMany({ where: { id: { in: surplus.map((old) => old.id) } } });
}

export function dropSignedOut(transaction: Transaction, member: number): Promise<unknown> {
  return transaction.$executeRaw`DELETE FROM push_subscriptions
    WHERE member = ${member} AND NOT EXISTS (SELECT FROM member_sessions WHERE id = session)`;
}

/** Without the endpoint's path and the keys, with which a reader of the file could end or replace a subscription. */
export async function exportSubscriptions(
  { pushSubscription }: Transaction,
  member: number,
): Promise<object> {
  const rows = await pushSubscription.findMany({ where: { member }, orderBy: { renewedAt: 'asc' } });
  return {
    notifications: rows.map(({ endpoint, language, renewedAt }) => ({
      service: new URL(endpoint).host,
      language,
      renewedAt,
    })),
  };
}
