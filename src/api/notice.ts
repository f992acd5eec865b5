// What the admins tell everybody: a notice, and that no match may start.
import * as z from 'zod';
import { visibleLineSchema } from '../game/protocol/index.js';

export const NOTICE_TOPIC = 'notice';
export const NOTICE_LENGTH = 300;

export const noticeSchema = z.strictObject({
  text: visibleLineSchema(NOTICE_LENGTH),
  russian: visibleLineSchema(NOTICE_LENGTH).optional().describe('Shown in its place on pages in Russian'),
});
export type Notice = z.infer<typeof noticeSchema>;

export const siteNoticeSchema = z.object({
  notice: noticeSchema.nullable(),
  drainingSince: z.iso.datetime().nullable().describe('While this is set, no match starts'),
});
export type SiteNotice = z.infer<typeof siteNoticeSchema>;

export const maintenanceSchema = siteNoticeSchema.extend({
  matchesInPlay: z.int().describe('Matches that have begun, with an event in the last ten minutes'),
});
export type Maintenance = z.infer<typeof maintenanceSchema>;
