// What an audit is asked and what it answers. The console's pages import this too.
import * as z from 'zod';
import { ONLINE_SCHEMES } from '../game/dice/index.js';
import {
  type ChainedEvent,
  MATCH_STATES,
  nameSchema,
  RESULT_REASONS,
  variantSchema,
} from '../game/protocol/index.js';
import type { DiceStatistics } from '../game/stats/index.js';
import type { Failure, Report } from '../verify/index.js';
import type { Phrase } from './audit-wording/phrase.js';

/** A server's own files can be `consistent` at best: only a player's receipt proves. */
export const AUDIT_VERDICTS = ['consistent', 'failed'] as const;
export const VERDICT_FILTERS = [...AUDIT_VERDICTS, 'unaudited'] as const;

const LARGEST_KEY = 2 ** 31 - 1;
export const keySchema = z.coerce.number({ error: 'expected a number' }).int().min(1).max(LARGEST_KEY);
export const daySchema = z.iso
  .date({ error: 'expected a date such as 2026-12-31' })
  .refine((day) => day >= '1970', 'expected a date from 1970 on');

/** Strict, because a misspelt filter that was ignored would select every match. */
export const filterSchema = z
  .strictObject({
    match: keySchema.describe("The match's number"),
    game: keySchema.describe("A game's number across the site, as in the name of its archive"),
    player: nameSchema.describe('A name in either seat, or words of one, with case and accents ignored'),
    from: daySchema.describe('Created on this UTC day or later'),
    to: daySchema.describe('Created on this UTC day or earlier'),
    variant: variantSchema,
    dice: z.enum(ONLINE_SCHEMES),
    state: z.enum(MATCH_STATES),
    ending: z.enum(RESULT_REASONS).describe('Why the match ended'),
    verdict: z.enum(VERDICT_FILTERS).describe('Of the latest audit'),
  })
  .partial();
export type Filter = z.infer<typeof filterSchema>;

const findingSchema = z.object({
  code: z.string(),
  text: z.string(),
  subject: z.string().describe('What is wrong, such as "event 31, a move of white"'),
  place: z.any().describe('The subject as phrases, to translate. Null if an earlier release stored it'),
  game: z.number().nullable(),
  seq: z.number().nullable().describe('The first bad event'),
  expected: z.string(),
  actual: z.string(),
});
export type Finding = Omit<z.infer<typeof findingSchema>, 'place'> & {
  place: readonly Phrase[] | null;
  /** The verifier's particulars, to translate. They are not stored, so only a fresh audit has them. */
  phrases?: Failure['phrases'];
};

const auditSchema = z.object({
  verdict: z.enum(AUDIT_VERDICTS),
  at: z.string(),
  finding: findingSchema.nullable(),
});
export type Audit = z.infer<typeof auditSchema>;

const storedPlayerSchema = z.object({ name: z.string(), bot: z.boolean(), member: z.number().optional() });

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
  rated: z.boolean(),
  state: z.string(),
  white: storedPlayerSchema,
  black: storedPlayerSchema.nullable(),
  score: z.object({ white: z.number(), black: z.number() }),
  winner: z.string().nullable(),
  endReason: z.string().nullable(),
  endedAt: z.string().nullable(),
});
export type StoredMatch = z.infer<typeof storedMatchSchema>;

export const auditedMatchSchema = storedMatchSchema.extend({ audit: auditSchema.nullable() });
export type AuditedMatch = z.infer<typeof auditedMatchSchema>;

/** One stored row of a match's log, in words. */
export interface TimelineItem {
  readonly position: number;
  /** Null for a note, which is outside the chain. */
  readonly seq: number | null;
  readonly at: number | null;
  readonly kind: 'match' | 'dice' | 'play' | 'presence' | 'chat' | 'damaged';
  readonly text: string;
  /** The text, to translate. */
  readonly phrases: readonly Phrase[];
  readonly signed: boolean;
  /** Each player's reserve after the event, in milliseconds. */
  readonly clocks: { readonly white: number; readonly black: number } | null;
}

export interface Inspection {
  readonly match: AuditedMatch & { readonly audit: Audit };
  /** Null when the rows are too damaged to put before the verifier. */
  readonly report: Report | null;
  readonly timeline: readonly TimelineItem[];
  /** As far as they can be replayed. */
  readonly events: readonly ChainedEvent[];
  /** Each is at `/matches/{match}/files/{name}`. */
  readonly files: readonly string[];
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

export interface DiceSurvey {
  /** The finished matches that passed an audit, from which the throws are taken. */
  readonly matches: number;
  readonly statistics: DiceStatistics;
  readonly uploadsTested: number;
  readonly improbable: readonly ImprobableUpload[];
}
