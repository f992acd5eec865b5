import * as z from 'zod';
import { chainedEventSchema, signedHeadSchema } from '../protocol/index.js';

export const RECORD_FORMAT = { format: 'fairgammon-match', version: 1 } as const;

/** `match.json`: the server's signed account of a match. */
export const matchRecordSchema = z.object({
  format: z.literal(RECORD_FORMAT.format),
  version: z.literal(RECORD_FORMAT.version),
  events: z.array(chainedEventSchema),
  heads: z.array(signedHeadSchema),
});
export type MatchRecord = z.infer<typeof matchRecordSchema>;
