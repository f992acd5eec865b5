import * as z from 'zod';
import { ONLINE_SCHEMES } from '../dice/scheme.js';
import {
  CLOCK_PRESETS,
  countSchema,
  hex32Schema,
  LIMITS,
  lineSchema,
  matchIdSchema,
  matchLengthSchema,
  nameSchema,
  ordinalSchema,
  publicMemberSchema,
  RESULT_REASONS,
  scoreSchema,
  variantSchema,
} from '../protocol/index.js';

export const TOURNAMENT_LIMITS = {
  fewest: 3,
  most: 256,
  /** With those who have withdrawn. */
  entries: 1024,
  swissRounds: 20,
  nameLength: 80,
  /** A week. */
  minutes: 10_080,
  acts: 2000,
  seedings: 100,
  divisions: 32,
  /** How far ahead a start or a league's deadline may be set. */
  daysAhead: 365,
} as const;

export const FORMATS = ['knockout', 'round-robin', 'swiss', 'league'] as const;

/** What a league's match counts if it has not been played by its deadline. */
export const UNPLAYED_RULES = ['both-lose', 'half-each', 'tried-wins'] as const;

const minutesSchema = z.int().min(1).max(TOURNAMENT_LIMITS.minutes);

export const leagueSchema = z.object({
  endsAt: countSchema.describe('Epoch milliseconds. Every match must have begun by then'),
  divisions: z.int().min(1).max(TOURNAMENT_LIMITS.divisions),
  sizes: z
    .array(z.int().min(2).max(TOURNAMENT_LIMITS.most))
    .max(TOURNAMENT_LIMITS.divisions - 1)
    .optional()
    .describe('Of every division but the last, which takes the rest. Left out: as equal as they can be'),
  promoted: z
    .int()
    .min(0)
    .max(TOURNAMENT_LIMITS.most / 2)
    .describe('How many go up, and how many down, between two divisions'),
  unplayed: z.enum(UNPLAYED_RULES),
  season: ordinalSchema,
  previous: matchIdSchema.optional().describe('The season from whose table this one starts'),
});
export type League = z.infer<typeof leagueSchema>;

export const termsSchema = z.object({
  name: lineSchema(TOURNAMENT_LIMITS.nameLength),
  format: z.enum(FORMATS),
  consolation: z.boolean().describe('In a knockout: a second bracket for those who lose their first match'),
  rounds: z
    .int()
    .min(1)
    .max(TOURNAMENT_LIMITS.swissRounds)
    .nullable()
    .describe('In a Swiss. Null: as many as a knockout would have'),
  variant: variantSchema,
  clock: z.enum(CLOCK_PRESETS),
  dice: z.enum(ONLINE_SCHEMES),
  lengths: z
    .array(matchLengthSchema)
    .min(1)
    .max(TOURNAMENT_LIMITS.most)
    .describe('By round. The last stands for all later rounds'),
  rated: z.boolean(),
  listed: z.boolean().describe('Shown in the list of tournaments'),
  startsAt: countSchema.nullable().describe('Epoch milliseconds. Null: when the organiser says'),
  roundMinutes: minutesSchema
    .nullable()
    .describe('From the start of one round to the next. Null: as soon as both are free'),
  breakSeconds: z.int().min(0).max(3600).describe('From being paired to the start of the match'),
  waitMinutes: minutesSchema.describe('Whoever has not come after this long loses'),
  seedsByRating: z
    .int()
    .min(1)
    .max(TOURNAMENT_LIMITS.most)
    .optional()
    .describe('How many of the highest rated are seeded, unless the organiser names the seeds'),
  league: leagueSchema.optional().describe('In a league, and only there'),
});
export type Terms = z.infer<typeof termsSchema>;

const entrant = ordinalSchema;
export const fixtureIdSchema = z.string().regex(/^[RC]\d{1,3}-\d{1,3}$/, 'expected a match such as R2-1');
const fixture = fixtureIdSchema;
const reason = lineSchema(LIMITS.reasonLength);

export const standingSchema = z.object({
  place: ordinalSchema,
  entrant,
  won: countSchema,
  lost: countSchema,
  byes: countSchema,
  marks: z.array(z.number()).describe('What the place goes by, in order'),
  hasDefaulted: z
    .literal(true)
    .optional()
    .describe('Stands last whatever the marks, for want of matches played'),
  division: ordinalSchema.optional().describe('In a league. The place is within it'),
  moves: z.enum(['up', 'down']).optional().describe('In a league, if the table stays as it is'),
});
export type Standing = z.infer<typeof standingSchema>;

/** What the organiser may do once there are players. Each is shown to all, with its reason. */
export const actSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('paused'), reason }),
  z.object({ type: z.literal('resumed'), reason }),
  z.object({
    type: z.literal('extended'),
    fixture,
    minutes: minutesSchema,
    until: countSchema.optional().describe('The new deadline: the one that is shown, and the minutes'),
    reason,
  }),
  /** A later deadline for one match of a league, or for them all. */
  z.object({ type: z.literal('prolonged'), fixture: fixture.optional(), until: countSchema, reason }),
  z.object({ type: z.literal('removed'), entrant, reason }),
  z.object({ type: z.literal('handed-back'), entrant, reason }),
  z.object({ type: z.literal('replayed'), fixture, reason }),
  z.object({ type: z.literal('overruled'), fixture, winner: entrant.nullable(), reason }),
  z.object({ type: z.literal('cancelled'), reason }),
]);
export type Act = z.infer<typeof actSchema>;

export const drawSchema = z.object({
  secret: hex32Schema,
  seed: hex32Schema.optional().describe('Every match names it. A draw in a record of version 1 has none'),
  seeds: z.array(entrant).optional().describe('The seeded players, with whom the order begins'),
  order: z.array(entrant),
  version: z.literal(3).optional().describe('Of the rules. A draw in an earlier record has none'),
});
export type Draw = z.infer<typeof drawSchema>;

const bodySchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('created'),
    id: matchIdSchema,
    organiser: publicMemberSchema,
    terms: termsSchema,
    commitment: hex32Schema,
  }),
  /** A name from the organiser's list, which waits for its player. */
  z.object({
    type: z.literal('expected'),
    entrant,
    name: nameSchema,
    member: ordinalSchema.optional().describe('The only one who may take this place'),
  }),
  z.object({
    type: z.literal('entered'),
    entrant,
    name: nameSchema,
    bot: z.boolean(),
    member: ordinalSchema.optional(),
    rating: z.int().optional().describe('At this moment, if players are seeded by it'),
  }),
  /** The organiser names the seeds, best first, in place of any named before. */
  z.object({ type: z.literal('seeded'), order: z.array(entrant).max(TOURNAMENT_LIMITS.most) }),
  z.object({ type: z.literal('left'), entrant }),
  z.object({ type: z.literal('check-in-opened') }),
  z.object({ type: z.literal('checked-in'), entrant, randomness: hex32Schema }),
  drawSchema.extend({ type: z.literal('drawn') }),
  z.object({ type: z.literal('round-paired'), pairs: z.array(z.tuple([entrant, entrant.nullable()])) }),
  z.object({
    type: z.literal('called'),
    fixture,
    white: entrant,
    black: entrant,
    pairing: matchIdSchema,
    opensAt: countSchema,
  }),
  /** A call is taken back before its match has begun. */
  z.object({ type: z.literal('uncalled'), fixture }),
  z.object({
    type: z.literal('decided'),
    fixture,
    winner: entrant.nullable(),
    how: z.enum(RESULT_REASONS),
    match: matchIdSchema.nullable(),
    score: scoreSchema,
  }),
  /** A league's match has not begun by its deadline. */
  z.object({ type: z.literal('lapsed'), fixture, winner: entrant.nullable() }),
  z.object({ type: z.literal('finished'), standings: z.array(standingSchema) }),
  ...actSchema.options,
]);
export type EventBody = z.infer<typeof bodySchema>;

export const stampSchema = z.object({ seq: ordinalSchema, at: countSchema });
export const eventSchema = bodySchema.and(stampSchema.extend({ hash: hex32Schema }));
export type TournamentEvent = z.infer<typeof eventSchema>;
export type EventOf<Type extends EventBody['type']> = Extract<TournamentEvent, { type: Type }>;

export function isAct(event: TournamentEvent): event is EventOf<Act['type']> {
  return actSchema.options.some(({ shape }) => shape.type.value === event.type);
}
