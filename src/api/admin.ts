// The admin API's own shapes. Those of audits and disputes are in audit.ts and dispute.ts.
import * as z from 'zod';
import { API, LIMITS, lineSchema, matchIdSchema } from '../game/protocol/index.js';
import { auditedMatchSchema, daySchema, keySchema } from './audit.js';

export const ADMIN_API = `${API}/admin`;

export const ADMIN_LIMITS = {
  pageSize: 200,
} as const;

export const EXPORT_FORMATS = ['csv', 'jsonl'] as const;

export const pagingSchema = z.strictObject({
  before: keySchema.optional().describe('The `next` of the page before'),
  limit: keySchema.max(ADMIN_LIMITS.pageSize).default(50),
});
export type Paging = z.infer<typeof pagingSchema>;

export const matchReferenceSchema = matchIdSchema.describe("The match's number or id");

const nextSchema = z.number().nullable().describe('Give it as `before` for the next page');

export const matchPageSchema = z.object({
  matches: z.array(auditedMatchSchema),
  next: nextSchema,
  deleted: z.array(z.number()).describe('The latest matches that an audit found deleted'),
  similarNames: z.array(z.string()).describe('Other names that have the words asked for, or begin alike'),
});
export type MatchPage = z.infer<typeof matchPageSchema>;

/** `done`, `refused` and `cut-off` select as they say. `unknown` is a request whose end was never recorded. */
export const OUTCOME_FILTERS = ['done', 'refused', 'cut-off', 'unknown'] as const;

/** What the access log calls each of the console's routes. */
export const ACTIONS = [
  'sign-in',
  'overview',
  'search',
  'inspect',
  'download',
  'abort',
  'dispute',
  'audit',
  'export',
  'dice',
  'read-access-log',
  'list-reports',
  'close-report',
  'list-odd-pairs',
  'review-player',
  'list-members',
  'change-member',
  'reset-member',
  'correct-rating',
  'list-invitations',
  'invite-member',
  'withdraw-invitation',
  'invite-organiser',
  'list-clubs',
  'change-club',
  'delete-club',
  'list-deliveries',
  'resend-delivery',
  'drop-delivery',
  'read-maintenance',
  'show-notice',
  'clear-notice',
  'drain',
] as const;

export const accessFilterSchema = z
  .strictObject({
    admin: lineSchema(64).describe("An admin's name"),
    action: lineSchema(64).describe(`Such as ${ACTIONS.join(', ')}`),
    match: keySchema.describe('The number of the match that was acted on'),
    outcome: z.enum(OUTCOME_FILTERS),
    from: daySchema.describe('On this UTC day or later'),
    to: daySchema.describe('On this UTC day or earlier'),
  })
  .partial();
export type AccessFilter = z.infer<typeof accessFilterSchema>;

export const accessPageSchema = z.object({
  entries: z.array(
    z.object({
      id: z.number(),
      at: z.string(),
      admin: z.string(),
      address: z.string(),
      action: z.string(),
      detail: z.string().describe('What was asked for, as JSON'),
      match: z.number().nullable().describe('The match that was acted on'),
      outcome: z
        .string()
        .nullable()
        .describe('"done", "cut-off" or the code of the refusal. Null if unknown'),
    }),
  ),
  next: nextSchema,
});
export type AccessPage = z.infer<typeof accessPageSchema>;

export const abortSchema = z.object({
  reason: lineSchema(LIMITS.reasonLength).describe('Both players see it, and it stays in the signed record'),
});

/** The query string for the values that are set. */
export function makeQuery(values: Readonly<Record<string, string | number | undefined>>): string {
  const set = Object.entries(values).filter(([, value]) => value !== undefined && value !== '');
  return set.length > 0 ? `?${new URLSearchParams(set.map(([name, value]) => [name, String(value)]))}` : '';
}
