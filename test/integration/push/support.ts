import { afterAll, beforeAll, expect, vi } from 'vitest';
import { CALL_AFTER_MS } from '../../../src/server/push/index.js';
import { ManualClock } from '../../support/clock.js';
import { startPushService } from '../../support/push-service.js';
import { startTestServer } from '../../support/server.js';
import { SETTINGS, Visitor } from '../accounts/support.js';

/** Subscribes a new browser of this visitor. */
export async function subscribe(service, visitor, wishes = {}) {
  const device = service.subscribe((await visitor.ask('GET /push')).publicKey);
  await visitor.ask('POST /push/subscribe', { ...device.subscription, ...wishes });
  return device;
}

export const titlesOn = ({ messages }) => messages.map(({ title }) => title);

/** One server for a file, with a clock that stands still and a push service. */
export function callingSite() {
  const clock = new ManualClock();
  const site = {
    clock,
    guest: () => new Visitor(site.url),
    subscribe: (visitor, wishes?) => subscribe(site.service, visitor, wishes),
    holding: (token, wishes?) => site.subscribe(site.guest(), { tokens: [token], ...wishes }),

    /** Lets time go by, by default until a call is due, and waits until all that is due has been sent. */
    async pass(ms = CALL_AFTER_MS) {
      clock.skip(ms);
      for (let round = 0; round < 2; round++) {
        await clock.advance(round * 1000);
        await site.context.jobs.idle();
      }
      await site.context.jobs.idle();
    },

    /** Closes a player's page, and waits until the server knows. */
    async leave(client) {
      const { seat, state } = client.view;
      client.close();
      await expect
        .poll(() => site.guest().ask(`GET /matches/${state.terms.id}/presence`))
        .toMatchObject({ [seat]: false });
    },
  };
  beforeAll(async () => {
    site.service = await startPushService();
    const settings = { ...SETTINGS, AUDIT_SECONDS: '0' };
    Object.assign(site, await startTestServer(settings, { clock, pushStandIn: site.service.origin }));
    // Time is skipped and not lived through, which must not count as an outage.
    vi.spyOn(site.context.uptime, 'downtimeSince').mockReturnValue(0);
  });
  afterAll(() => site.close().then(site.service.close));
  return site;
}
