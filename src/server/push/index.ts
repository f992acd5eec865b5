// Calls players whose page is closed, by Web Push. The other modules say whom, and when.
import { retentionMs } from '../../api/retention.js';
import { resealKeptSecret } from '../keys/kept-secret.js';
import type { Module } from '../module.js';
import { type Loss, tally } from '../node/recovery.js';
import type { Sweep } from '../node/sweep.js';
import type { PushContext } from './push.js';
import { pushRoutes } from './routes.js';
import { PUSH_JOB, pushSender } from './sender.js';
import { dropSignedOut, exportSubscriptions, LAPSE_MS } from './subscriptions.js';
import { VAPID_SECRET } from './vapid.js';

export { CALL_AFTER_MS, type Call, Push, type PushContext, recipientOf } from './push.js';

function pushSweeps({ database: { prisma } }: PushContext): Sweep[] {
  return [
    (now, limit) =>
      prisma.pushSubscription.deleteMany({ where: { renewedAt: { lt: new Date(now - LAPSE_MS) } }, limit }),
    (now, limit) =>
      prisma.pushCall.deleteMany({
        where: { calledAt: { lt: new Date(now - retentionMs('notification')) } },
        limit,
      }),
  ];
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
    mount(app) {
      pushRoutes(app, context);
      jobs.define(PUSH_JOB, pushSender(context));
    },
    exportMember: (member) => exportSubscriptions(database.prisma, member),
    async eraseMember({ pushSubscription, pushCall }, member) {
      await pushSubscription.deleteMany({ where: { member } });
      await pushCall.deleteMany({ where: { OR: [{ recipient: `member:${member}` }, { named: member }] } });
    },
    async memberChanged(transaction, member, change) {
      if (change === 'devices') await dropSignedOut(transaction, member);
    },
    sweeps: pushSweeps(context),
    reseal: (transaction, reseal) => resealKeptSecret(transaction, VAPID_SECRET, reseal),
    recover: (loss) => recoverPush(context, loss),
  };
}
