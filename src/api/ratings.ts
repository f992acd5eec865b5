import * as z from 'zod';
import {
  chainedEventForm,
  chainedEventSchema,
  countSchema,
  hex32Schema,
  LIMITS,
  lineSchema,
  matchIdSchema,
  ordinalSchema,
  variantSchema,
} from '../game/protocol/index.js';

export const RATING_LIMITS = { pageSize: 1000, leaders: 100, graphPoints: 200, correction: 1000 } as const;

const resultEntrySchema = z.object({
  type: z.literal('result'),
  match: matchIdSchema,
  number: ordinalSchema,
  index: countSchema.describe("The match's place in the public log"),
  previous: hex32Schema.describe('The hash of the event before the last'),
  ending: chainedEventSchema,
});
export type ResultEntry = z.infer<typeof resultEntrySchema>;

export const correctionSchema = z.object({
  member: ordinalSchema.max(2 ** 31 - 1),
  variant: variantSchema,
  points: z.int().min(-RATING_LIMITS.correction).max(RATING_LIMITS.correction),
  reason: lineSchema(LIMITS.reasonLength),
});

const correctionEntrySchema = correctionSchema.extend({ type: z.literal('correction'), at: countSchema });
export type CorrectionEntry = z.infer<typeof correctionEntrySchema>;

export type RatingEntry = ResultEntry | CorrectionEntry;

const pageOf = <Entry extends z.ZodType>(
  entry: Entry,
): z.ZodObject<{ version: z.ZodLiteral<1>; size: typeof countSchema; entries: z.ZodArray<Entry> }> =>
  z.object({
    version: z.literal(1),
    size: countSchema.describe('How many entries there are in all'),
    entries: z.array(entry),
  });

export const entryPageSchema = pageOf(
  z.discriminatedUnion('type', [resultEntrySchema, correctionEntrySchema]),
);
/** The same, in terms that JSON Schema has. */
export const entryPageForm = pageOf(
  z.union([resultEntrySchema.extend({ ending: chainedEventForm }), correctionEntrySchema]),
);

export const ratingSchema = z.object({
  member: ordinalSchema,
  variant: variantSchema,
  rating: z.number(),
  deviation: z.number(),
  at: countSchema.describe('When their last rated match ended'),
  played: countSchema,
  won: countSchema,
  bot: z.boolean().describe('A program has played a rated match for this member'),
  entry: countSchema.describe('The place of the last entry that changed it, from 1'),
  ranked: z.boolean().describe("Settled, and no bot's"),
});
export type Rating = z.infer<typeof ratingSchema>;

export const ratingTableSchema = z.object({ ratings: z.array(ratingSchema).describe('By member') });

export const leaderboardSchema = z.object({ leaders: z.array(ratingSchema.extend({ name: z.string() })) });
export type Leaderboard = z.infer<typeof leaderboardSchema>;

const pointSchema = z.object({
  at: countSchema,
  rating: z.number(),
  deviation: z.number(),
  change: z.number(),
  match: ordinalSchema.nullable().describe("Null for an admin's correction"),
});
export type RatingPoint = z.infer<typeof pointSchema>;

export const memberRatingsSchema = z.object({
  ratings: z.array(ratingSchema.extend({ history: z.array(pointSchema).describe('Oldest first') })),
});
export type MemberRatings = z.infer<typeof memberRatingsSchema>;

const stakeSchema = z.object({
  rating: z.number(),
  isSettled: z.boolean(),
  win: z.number(),
  loss: z.number(),
});
export const stakesSchema = z.object({ white: stakeSchema, black: stakeSchema });
export type Stakes = z.infer<typeof stakesSchema>;

export const rivalriesSchema = z.object({
  pairs: z.array(
    z.object({
      members: z.array(z.object({ number: ordinalSchema, name: z.string().nullable() })),
      played: countSchema,
      won: countSchema.describe('By the first'),
      expected: z.number(),
      forfeited: countSchema,
    }),
  ),
});
export type Rivalries = z.infer<typeof rivalriesSchema>;
