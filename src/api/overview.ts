// How the site is doing, for its admins.
import * as z from 'zod';
import { defineText, type Language, translate } from '../platform/translate.js';
import { pageFaultText } from './pages.js';

const concernText = defineText(
  {
    'backup-failed': 'The latest backup failed: {cause}',
    'backup-old': 'The newest backup is {hours, number} hours old.',
    'backups-off':
      'Daily backups are turned off by BACKUPS_KEPT=0. Make sure that something else makes them.',
    'disk-full': 'The disk of {folder} is nearly full: {megabytes, number} MB are free.',
    'audit-failed': '{count, plural, one {# match has} other {# matches have}} failed the audit.',
    'webhooks-failing': '{count, plural, one {# webhook has} other {# webhooks have}} not been delivered.',
    draining: 'The site is drained, so no match can start.',
    'untrusted-proxy':
      'Requests carry X-Forwarded-For, but TRUST_PROXY is not set. If a proxy is in front of this server, all visitors share its address and its limits: set TRUST_PROXY to that address. With no proxy, leave it unset.',
  },
  {
    'backup-failed': 'Последняя резервная копия не удалась: {cause}',
    'backup-old': 'Самой новой резервной копии уже {hours, number} ч.',
    'backups-off': 'Ежедневные копии отключены: BACKUPS_KEPT=0. Убедитесь, что их делает что-то другое.',
    'disk-full': 'На диске с папкой {folder} почти нет места: свободно {megabytes, number} МБ.',
    'audit-failed': 'Матчей, не прошедших аудит: {count, number}.',
    'webhooks-failing': 'Недоставленных вебхуков: {count, number}.',
    draining: 'Действует запрет новых матчей.',
    'untrusted-proxy':
      'В запросах есть X-Forwarded-For, а TRUST_PROXY не задан. Если перед сервером стоит прокси, у всех посетителей один адрес и общие лимиты: укажите адрес прокси в TRUST_PROXY. Если прокси нет, ничего не меняйте.',
  },
);

/** What may need attention. Each is a label of the metric `fairgammon_attention`. */
export const CONCERNS = [
  ...(Object.keys(concernText.en) as (keyof typeof concernText.en)[]),
  'page-not-shown',
] as const;

const concernSchema = z.object({
  code: z.enum(CONCERNS),
  values: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
});
export type Concern = z.infer<typeof concernSchema>;

export const overviewSchema = z.object({
  playersOnline: z.int().describe('People at a match in play, and members who are seen to be online'),
  matchesInPlay: z.int(),
  matchesToday: z.int().describe('Created since midnight UTC, with two players'),
  reportsWaiting: z.int(),
  databaseBytes: z.number(),
  disks: z
    .array(z.object({ folder: z.enum(['DATA_DIR', 'BACKUP_DIR']), bytes: z.number(), freeBytes: z.number() }))
    .describe('Those of the node that answers'),
  backup: z.object({ madeAt: z.iso.datetime(), bytes: z.number() }).nullable(),
  attention: z.array(concernSchema),
});
export type Overview = z.infer<typeof overviewSchema>;

export function describeConcern({ code, values }: Concern, language?: Language): string {
  return code === 'page-not-shown'
    ? translate(pageFaultText, { code: String(values?.fault), values }, language)
    : translate(concernText, { code, values }, language);
}
