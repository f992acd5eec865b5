// The admin API's shapes. They are not in index.ts, which the players' bundle takes whole.
import * as z from 'zod';
import { ONLINE_SCHEMES } from '../../dice/scheme.js';
import { API, MATCH_STATES } from '../../protocol/api.js';
import type { ChainedEvent } from '../../protocol/events.js';
import { LIMITS } from '../../protocol/limits.js';
import { lineSchema, matchIdSchema, nameSchema, variantSchema } from '../../protocol/values.js';

export const ADMIN_API = `${API}/admin`;

export const ADMIN_LIMITS = {
  pageSize: 200,
  failedSignInsPerMinute: 20,
  disputeFiles: 100,
  /** The receipt of the longest match, indented by a formatter, is about 25 MiB. */
  disputeBytes: 32 * 1024 * 1024,
} as const;

/** A server's own files can be `consistent` at best: only a player's receipt proves. */
export const AUDIT_VERDICTS = ['consistent', 'failed'] as const;
export const VERDICT_FILTERS = [...AUDIT_VERDICTS, 'unaudited'] as const;
export const EXPORT_FORMATS = ['csv', 'jsonl'] as const;

const LARGEST_KEY = 2 ** 31 - 1;
const keySchema = z.coerce.number({ error: 'expected a number' }).int().min(1).max(LARGEST_KEY);
const daySchema = z.iso
  .date({ error: 'expected a date such as 2026-12-31' })
  .refine((day) => day >= '1970', 'expected a date from 1970 on');

/** Strict, because a misspelt filter that was ignored would select every match. */
export const filterSchema = z
  .strictObject({
    match: keySchema.describe("The match's number"),
    game: keySchema.describe("A game's number across the site, as in the name of its archive"),
    player: nameSchema.describe('A whole name, in either seat and any case'),
    from: daySchema.describe('Created on this UTC day or later'),
    to: daySchema.describe('Created on this UTC day or earlier'),
    variant: variantSchema,
    dice: z.enum(ONLINE_SCHEMES),
    state: z.enum(MATCH_STATES),
    verdict: z.enum(VERDICT_FILTERS).describe('Of the latest audit'),
  })
  .partial();
export type Filter = z.infer<typeof filterSchema>;

export const pagingSchema = z.strictObject({
  before: keySchema.optional().describe('The `next` of the page before'),
  limit: keySchema.max(ADMIN_LIMITS.pageSize).default(50),
});
export type Paging = z.infer<typeof pagingSchema>;

export const matchReferenceSchema = matchIdSchema.describe("The match's number or id");

const findingSchema = z.object({
  code: z.string(),
  text: z.string(),
  subject: z.string().describe('What is wrong, such as "event 31, a move of white"'),
  game: z.number().nullable(),
  seq: z.number().nullable().describe('The first bad event'),
  expected: z.string(),
  actual: z.string(),
});
export type Finding = z.infer<typeof findingSchema>;

const auditSchema = z.object({
  verdict: z.enum(AUDIT_VERDICTS),
  at: z.string(),
  finding: findingSchema.nullable(),
});
export type Audit = z.infer<typeof auditSchema>;

const storedPlayerSchema = z.object({ name: z.string(), bot: z.boolean() });

/** A match's summary as the database has it. Values are unchecked, so that a damaged row is still listed. */
const storedMatchSchema = z.object({
  id: z.string(),
  number: z.number(),
  createdAt: z.string().nullable(),
  variant: z.string(),
  length: z.number(),
  cube: z.boolean(),
  dice: z.string(),
  clock: z.string(),
  listed: z.boolean(),
  state: z.string(),
  white: storedPlayerSchema,
  black: storedPlayerSchema.nullable(),
  score: z.object({ white: z.number(), black: z.number() }),
  winner: z.string().nullable(),
  endReason: z.string().nullable(),
  endedAt: z.string().nullable(),
});
export type StoredMatch = z.infer<typeof storedMatchSchema>;

const auditedMatchSchema = storedMatchSchema.extend({ audit: auditSchema.nullable() });
export type AuditedMatch = z.infer<typeof auditedMatchSchema>;

const nextSchema = z.number().nullable().describe('Give it as `before` for the next page');

export const matchPageSchema = z.object({
  matches: z.array(auditedMatchSchema),
  next: nextSchema,
  deleted: z.array(z.number()).describe('The latest matches that an audit found deleted'),
  similarNames: z.array(z.string()).describe('When a player has no matches: names that begin alike'),
});
export type MatchPage = z.infer<typeof matchPageSchema>;

export const accessPageSchema = z.object({
  entries: z.array(
    z.object({
      id: z.number(),
      at: z.string(),
      admin: z.string(),
      address: z.string(),
      action: z.string(),
      detail: z.string().describe('What was asked for, as JSON'),
    }),
  ),
  next: nextSchema,
});
export type AccessPage = z.infer<typeof accessPageSchema>;

export const abortSchema = z.object({
  reason: lineSchema(LIMITS.reasonLength).describe('Both players see it, and it stays in the signed record'),
});

export const disputeSchema = z.object({
  match: matchReferenceSchema.optional().describe('Default: the match that the files name'),
  files: z
    .array(z.object({ name: lineSchema(255), base64: z.string() }))
    .min(1)
    .max(ADMIN_LIMITS.disputeFiles),
});
export type DisputeRequest = z.infer<typeof disputeSchema>;

/** One stored row of a match's log, in words. */
export interface TimelineItem {
  readonly position: number;
  /** Null for a note, which is outside the chain. */
  readonly seq: number | null;
  readonly at: number | null;
  readonly kind: 'match' | 'dice' | 'play' | 'presence' | 'chat' | 'damaged';
  readonly text: string;
  readonly signed: boolean;
  /** Each player's reserve after the event, in milliseconds. */
  readonly clocks: { readonly white: number; readonly black: number } | null;
}

/** `Report` is the verifier's, which this folder may not import. */
export interface Inspection<Report> {
  readonly match: AuditedMatch & { readonly audit: Audit };
  /** Null when the rows are too damaged to put before the verifier. */
  readonly report: Report | null;
  readonly timeline: readonly TimelineItem[];
  /** As far as they can be replayed. */
  readonly events: readonly ChainedEvent[];
  /** Each is at `/matches/{match}/files/{name}`. */
  readonly files: readonly string[];
}

export const DISPUTE_ANSWERS = {
  agrees: "The player's files agree with the server's record.",
  'files-depart':
    "The player's files depart from the server's record, and no signature of the server backs them.",
  'server-contradicted': 'The server signed something that contradicts its own record or the rules.',
  'record-damaged': "The server's own record fails its audit.",
  offline: 'This is the journal of an offline game. The server had no part in it, so it was checked alone.',
} as const;

export interface Dispute<Report> {
  readonly answer: keyof typeof DISPUTE_ANSWERS;
  /** Null for a journal. */
  readonly match: AuditedMatch | null;
  /** Where the files depart. Null if they do not. */
  readonly finding: Finding | null;
  /** On the player's files and the server's together. Null when the server's are too damaged for one. */
  readonly report: Report | null;
}

export interface AuditTotals {
  readonly audited: number;
  readonly failed: number;
  /** Match numbers of which no row is left. */
  readonly unaccounted: number;
}

/** A bulk audit answers with one of these a line. One that stops before `end` was cut off. */
export type AuditLine =
  | { readonly type: 'start'; readonly total: number }
  | ({ readonly type: 'match'; readonly match: number } & Audit)
  | { readonly type: 'gap'; readonly from: number; readonly to: number }
  | ({ readonly type: 'end' } & AuditTotals);

/** The chance, over all uploads tested, that an honest one is listed as improbable. */
export const FALSE_ALARM_CHANCE = 0.01;

export interface ImprobableUpload {
  readonly match: number;
  readonly game: number;
  readonly seat: string;
  readonly player: string;
  readonly loading: string;
  /** The number of throws after which the loading is plainest. */
  readonly throws: number;
  readonly pValue: number;
  /** Allowing for all the uploads that were tested. */
  readonly adjustedPValue: number;
}

/** `Statistics` is that of src/stats. */
export interface DiceSurvey<Statistics> {
  /** The finished matches that passed an audit, from which the throws are taken. */
  readonly matches: number;
  readonly statistics: Statistics;
  readonly uploadsTested: number;
  readonly improbable: readonly ImprobableUpload[];
}

/** The query string for the values that are set. */
export function makeQuery(values: Readonly<Record<string, string | number | undefined>>): string {
  const set = Object.entries(values).filter(([, value]) => value !== undefined && value !== '');
  return set.length > 0 ? `?${new URLSearchParams(set.map(([name, value]) => [name, String(value)]))}` : '';
}
