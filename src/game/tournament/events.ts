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
} as const;

export const FORMATS = ['knockout', 'round-robin', 'swiss'] as const;

const minutesSchema = z.int().min(1).max(TOURNAMENT_LIMITS.minutes);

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
});
export type Terms = z.infer<typeof termsSchema>;

const entrant = ordinalSchema;
const fixture = z.string().regex(/^[RC]\d{1,3}-\d{1,3}$/, 'expected a match such as R2-1');
const reason = lineSchema(LIMITS.reasonLength);

export const standingSchema = z.object({
  place: ordinalSchema,
  entrant,
  won: countSchema,
  lost: countSchema,
  byes: countSchema,
  marks: z.array(z.number()).describe('What the place goes by, in order'),
});
export type Standing = z.infer<typeof standingSchema>;

/** What the organiser may do once there are players. Each is shown to all, with its reason. */
export const actSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('paused'), reason }),
  z.object({ type: z.literal('resumed'), reason }),
  z.object({ type: z.literal('extended'), fixture, minutes: minutesSchema, reason }),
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
  order: z.array(entrant),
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
  z.object({ type: z.literal('expected'), entrant, name: nameSchema }),
  z.object({
    type: z.literal('entered'),
    entrant,
    name: nameSchema,
    bot: z.boolean(),
    member: ordinalSchema.optional(),
  }),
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
