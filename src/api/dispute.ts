import * as z from 'zod';
import { lineSchema, matchIdSchema, ordinalSchema } from '../game/protocol/index.js';
import type { Seat } from '../game/rules/index.js';
import type { Report } from '../verify/index.js';
import type { AuditedMatch, Finding } from './audit.js';
import type { Phrase } from './audit-wording/phrase.js';

export const DISPUTE_LIMITS = {
  files: 100,
  /** The receipt of the longest match, indented by a formatter, is about 45 MiB. */
  bytes: 64 * 1024 * 1024,
} as const;

export const disputeSchema = z.object({
  match: matchIdSchema
    .optional()
    .describe("The match's number or id. Default: the match that the files name"),
  event: ordinalSchema
    .optional()
    .describe('The act that the player disowns. Default: the first that their files do'),
  files: z
    .array(z.object({ name: lineSchema(255), base64: z.string() }))
    .min(1)
    .max(DISPUTE_LIMITS.files),
});
export type DisputeRequest = z.infer<typeof disputeSchema>;

/** What one file has at an event. */
export interface Version {
  readonly file: string;
  readonly text: string;
  readonly phrases: readonly Phrase[];
}

/** The first event that a player's file tells otherwise than the server's rows. */
export interface Difference {
  readonly seq: number;
  readonly server: Version;
  readonly player: Version;
}

/** Who made one act. */
export interface ActRuling {
  readonly code: 'act-signed' | 'act-forged' | 'act-by-other-device' | 'act-not-signed';
  readonly seq: number;
  readonly seat: Seat;
  readonly act: readonly Phrase[];
}

export interface Dispute {
  readonly answer:
    | 'agrees'
    | 'files-depart'
    | 'server-contradicted'
    | 'record-damaged'
    | 'match-deleted'
    | 'offline';
  /** Null for a journal, and for a match that was deleted. */
  readonly match: AuditedMatch | null;
  /** Where the files depart. Null if they do not. */
  readonly finding: Finding | null;
  readonly difference: Difference | null;
  /** Null if no act is in dispute. */
  readonly ruling: ActRuling | null;
  /** On the player's files and the server's together. Null when they are too damaged for one. */
  readonly report: Report | null;
}
