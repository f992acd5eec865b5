// Notices a proxy that the server has not been told to trust.

import type { IncomingMessage } from 'node:http';
import { describeConcern } from '../../../api/overview.js';
import { DAY_MS, HOUR_MS } from '../../../platform/time-units.js';
import { readSetting, writeSetting } from '../../db/settings.js';
import type { App } from '../../http/context.js';
import type { Services } from '../../services.js';

const SETTING = 'untrusted-proxy-seen';
const NOTED_EVERY_MS = HOUR_MS;
/** Anybody can send the header, so one stray request is forgotten. */
const SHOWN_MS = DAY_MS;

export function watchForProxy(app: App, { clock, config, database, log }: Services): void {
  if (config.TRUST_PROXY.length > 0) return;
  let notedAt: number | undefined;
  // A hook would see only the routes of its own module.
  app.server.on('request', ({ headers, socket }: IncomingMessage) => {
    if (!('x-forwarded-for' in headers)) return;
    const now = clock.now();
    if (notedAt === undefined)
      log.warn({ from: socket.remoteAddress }, describeConcern({ code: 'untrusted-proxy' }));
    else if (now < notedAt + NOTED_EVERY_MS) return;
    notedAt = now;
    writeSetting(database.prisma, SETTING, String(now)).catch((err) =>
      log.debug({ err }, 'could not note a proxy'),
    );
  });
}

/** On any node. */
export async function hasUntrustedProxy({ clock, config, database }: Services): Promise<boolean> {
  if (config.TRUST_PROXY.length > 0) return false;
  return clock.now() < Number(await readSetting(database.prisma, SETTING)) + SHOWN_MS;
}
