import { repeat } from '../../platform/clock.js';
import type { Capability } from '../capability.js';
import { readSettings } from '../config.js';
import { collectResults } from './outbox.js';
import { settings } from './settings.js';
import { Courier } from './webhook-sender.js';

const LOOK_MS = 1000;

/** Sends the result of every service's pairing to the operator's one address, as Standard Webhooks. */
export const webhooks: Capability = {
  settings,

  async mount(app, context) {
    const { clock, database, env, log, metrics } = context;
    const { WEBHOOK_URL: url, WEBHOOK_SECRET: secrets } = readSettings(settings, env);
    if (!url) return;
    const courier = new Courier(context, { url, secrets });
    let undelivered = 0;
    metrics.gauge('webhooks_undelivered', 'Results that the receiver has yet to accept', () => undelivered);

    const stopLooking = repeat(clock, LOOK_MS, async () => {
      try {
        await collectResults(context);
        undelivered = await database.prisma.delivery.count();
        if (undelivered > 0) await courier.dispatch();
      } catch (err) {
        log.warn({ err }, 'could not look for results to send');
      }
    });
    app.addHook('preClose', () => stopLooking().finally(() => courier.close()));
  },
};
