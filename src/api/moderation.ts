import * as z from 'zod';
import { LIMITS, lineSchema, matchSummarySchema, seatSchema } from '../game/protocol/index.js';
import { memberNameSchema, meSchema } from './accounts.js';

export const ROWS_SHOWN = 50;

export const reasonSchema = z.object({ reason: lineSchema(LIMITS.reasonLength) });

export const reportListSchema = z.object({
  reports: z.array(
    z.object({
      id: z.int(),
      createdAt: z.iso.datetime(),
      seat: seatSchema.describe('Of the player who reports'),
      match: matchSummarySchema,
      chat: z.array(z.object({ at: z.number(), seat: seatSchema, text: z.string() })),
    }),
  ),
});
export type ReportList = z.infer<typeof reportListSchema>;

export const memberListSchema = z.object({
  members: z.array(meSchema.extend({ since: z.iso.datetime() })),
  next: z.int().nullable(),
});
export type MemberList = z.infer<typeof memberListSchema>;

export const memberChangeSchema = z.strictObject({
  ...reasonSchema.shape,
  name: memberNameSchema.optional(),
  silenced: z.boolean().optional(),
  suspended: z.boolean().optional(),
  organiser: z.boolean().optional(),
});
