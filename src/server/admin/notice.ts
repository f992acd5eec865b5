// The admins' notice to everybody, which also says whether the site is drained.
import { NOTICE_TOPIC, type Notice, type SiteNotice, siteNoticeSchema } from '../../api/notice.js';
import { deleteSetting, readSetting, writeSetting } from '../db/settings.js';
import { apiOf, EVERYBODY } from '../http/api.js';
import type { App } from '../http/context.js';
import type { Services } from '../services.js';

const SETTING = 'notice';
const VERSION = 1;

export async function readNotice({ database, drains }: Services): Promise<SiteNotice> {
  const [stored, drain] = [await readSetting(database.prisma, SETTING), await drains.current()];
  return {
    notice: stored ? JSON.parse(stored).notice : null,
    drainingSince: drain && new Date(drain.startedAt).toISOString(),
  };
}

export async function setNotice(
  { database: { prisma }, news }: Services,
  notice: Notice | null,
): Promise<void> {
  if (notice) await writeSetting(prisma, SETTING, JSON.stringify({ version: VERSION, notice }));
  else await deleteSetting(prisma, SETTING);
  news.publish([NOTICE_TOPIC]);
}

/** Both stay, so that a site that was closed is never opened unasked. But they may be long out of date. */
export async function remindOfNotice(services: Services): Promise<string[]> {
  const { notice, drainingSince } = await readNotice(services);
  return [
    drainingSince && 'The site is drained: no match starts until you run "fairgammon admin drain off".',
    notice && 'A notice is shown to everybody. "fairgammon admin notice --clear" removes it.',
  ].filter((sentence) => sentence !== null);
}

export function noticeRoute(app: App, services: Services): void {
  services.news.define(NOTICE_TOPIC);
  apiOf(app, 'site').get('/notice', {
    operationId: 'getNotice',
    summary: "The admins' notice to everybody, and whether the site is drained",
    audience: EVERYBODY,
    response: siteNoticeSchema,
    handler: () => readNotice(services),
  });
}
