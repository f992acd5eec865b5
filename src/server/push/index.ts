// Calls players whose page is closed, by Web Push. The other modules say whom, and when.
import { resealKeptSecret } from '../keys/kept-secret.js';
import type { Module } from '../module.js';
import { type Loss, tally } from '../node/recovery.js';
import type { PushContext } from './push.js';
import { pushRoutes } from './routes.js';
import { PUSH_JOB, pushSender } from './sender.js';
import { dropSignedOut, exportSubscriptions, LAPSE_MS } from './subscriptions.js';
import { VAPID_SECRET } from './vapid.js';

export { CALL_AFTER_MS, type Call, Push, type PushContext, recipientOf } from './push.js';

const HOUR_MS = 3600_000;
/** Longer than a match waits for anybody, so that no call is made a second time. */
const CALLS_KEPT_MS = 8 * 24 * HOUR_MS;

async function forgetOld({ database: { prisma }, clock }: PushContext): Promise<void> {
  const before = (ms: number): { lt: Date } => ({ lt: new Date(clock.now() - ms) });
  await prisma.pushSubscription.deleteMany({ where: { renewedAt: before(LAPSE_MS) } });
  await prisma.pushCall.deleteMany({ where: { calledAt: before(CALLS_KEPT_MS) } });
}

/** Every session has ended. Without the sealing key the server gets a new VAPID key, which no subscription takes. */
async function recoverPush({ database: { prisma } }: PushContext, { sealingKey }: Loss): Promise<string[]> {
  await prisma.pushCall.deleteMany();
  const where = sealingKey ? {} : { member: { not: null } };
  const { count } = await prisma.pushSubscription.deleteMany({ where });
  return tally(count, 'browser(s) get no notifications until they open the site again.');
}

export function pushModule(context: PushContext): Module {
  const { database, jobs } = context;
  return {
    async mount(app) {
      pushRoutes(app, context);
      jobs.define(PUSH_JOB, pushSender(context));
      await jobs.every('forget subscriptions', HOUR_MS, () => forgetOld(context));
    },
    exportMember: (member) => exportSubscriptions(database.prisma, member),
    async eraseMember({ pushSubscription, pushCall }, member) {
      await pushSubscription.deleteMany({ where: { member } });
      await pushCall.deleteMany({ where: { OR: [{ recipient: `member:${member}` }, { named: member }] } });
    },
    memberChanged: dropSignedOut,
    reseal: (transaction, reseal) => resealKeptSecret(transaction, VAPID_SECRET, reseal),
    recover: (loss) => recoverPush(context, loss),
  };
}
