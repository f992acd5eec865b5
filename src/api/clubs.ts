import * as z from 'zod';
import {
  countSchema,
  lineSchema,
  ordinalSchema,
  publicMemberSchema,
  tokenSchema,
  visibleLineSchema,
} from '../game/protocol/index.js';
import { FORMATS } from '../game/tournament/events.js';
import { STAGES } from '../game/tournament/state.js';
import { reasonSchema } from './moderation.js';

export const CLUB_LIMITS = {
  nameLength: 80,
  descriptionLength: 2000,
  rulesLength: 20_000,
  members: 1000,
  /** With the owner. */
  organisers: 20,
  owned: 5,
  joined: 50,
  unfinished: 20,
  /** That are in no closed season. */
  events: 200,
  weeklies: 7,
  /** So many events of a weekly series in a row with no draw stop it. */
  emptyWeeks: 4,
  seasons: 200,
  organiserInviteDays: 7,
} as const;

/** As a word processor or another system may write them. */
const LINE_BREAKS = /\r\n|[\r\v\f\x85\p{Zl}\p{Zp}]/gu;
const printable = lineSchema(Number.MAX_SAFE_INTEGER);

/** Lines that a person typed or pasted. They are shown as they are, with no markup. */
function proseSchema(maxLength: number): z.ZodString {
  return z
    .string()
    .overwrite((text) => text.replace(LINE_BREAKS, '\n').trim())
    .max(maxLength)
    .refine(
      (text) => printable.safeParse(`.${text.replace(/[\n\t]/g, ' ')}`).success,
      'must be printable text',
    );
}

function isTimeZone(timeZone: string): boolean {
  try {
    return /^[a-z]/i.test(new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone);
  } catch {
    return false;
  }
}

const nameSchema = visibleLineSchema(CLUB_LIMITS.nameLength);

export const clubDetailsSchema = z.strictObject({
  name: nameSchema,
  description: proseSchema(CLUB_LIMITS.descriptionLength),
  rules: proseSchema(CLUB_LIMITS.rulesLength),
  timeZone: z.string().max(64).refine(isTimeZone, 'expected a time zone such as Europe/London'),
  isPublic: z.boolean().describe('Anybody can find it, and see its listed events and its tables'),
});
export type ClubDetails = z.infer<typeof clubDetailsSchema>;

const { shape } = clubDetailsSchema;
export const newClubSchema = clubDetailsSchema.extend({
  description: shape.description.default(''),
  rules: shape.rules.default(''),
  isPublic: shape.isPublic.default(false),
});

export const ROLES = ['owner', 'organiser', 'member'] as const;
export type Role = (typeof ROLES)[number];
const roleSchema = z.enum(ROLES);

export const inviteSchema = z.object({ invite: tokenSchema });
export const newSeasonSchema = z.strictObject({ name: nameSchema });

const namedSchema = z.object({ id: z.string(), name: z.string() });

export const clubListSchema = z.object({
  mayCreate: z.boolean(),
  clubs: z.array(namedSchema.extend({ role: roleSchema.nullable() })),
});
export type ClubList = z.infer<typeof clubListSchema>;

export const clubOfEventSchema = z.object({
  club: namedSchema.nullable().describe('Null if it has none, or none that you may see'),
  mayRun: z.boolean().describe('You may act as its organiser'),
});
export type ClubOfEvent = z.infer<typeof clubOfEventSchema>;

const eventSchema = namedSchema.extend({
  format: z.enum(FORMATS),
  stage: z.enum(STAGES),
  createdAt: countSchema,
  startsAt: countSchema.nullable(),
  counts: z.boolean().describe("Whether it adds to the season's table once it is finished"),
  weekly: z.string().nullable().describe('The weekly series that it is, or was, a part of'),
});
export type ClubEventView = z.infer<typeof eventSchema>;

export function isOver({ stage }: ClubEventView): boolean {
  return stage === 'finished' || stage === 'cancelled';
}

const seasonSchema = z.object({
  number: ordinalSchema,
  name: z.string(),
  startedAt: countSchema,
  closedAt: countSchema.nullable(),
});
export type SeasonView = z.infer<typeof seasonSchema>;

/** What whoever holds the invitation sees before they join. */
export const clubCardSchema = namedSchema.extend({
  description: z.string(),
  rules: z.string(),
  memberCount: countSchema,
  organisers: z.array(publicMemberSchema.extend({ role: roleSchema })).describe('The owner first'),
});
export type ClubCard = z.infer<typeof clubCardSchema>;

export const clubViewSchema = clubCardSchema.extend({
  timeZone: z.string(),
  isPublic: z.boolean(),
  role: roleSchema.nullable().describe('Yours'),
  suspendedFor: z.string().nullable().describe("An admin's reason"),
  isActive: z.boolean().describe('It may hold new events: it is not suspended, and its owner may organise'),
  members: z.array(publicMemberSchema).describe('Those who do not organise. Empty unless you belong'),
  removed: z.array(publicMemberSchema).describe('Empty unless you organise'),
  invite: z.string().nullable().describe('Null unless you organise'),
  events: z.array(eventSchema).describe('Those that are in no closed season, newest first'),
  latestEvent: z.string().nullable().describe('Of any season. Null unless you organise'),
  weeklies: z.array(
    namedSchema.extend({
      localStart: z.string().describe("Of its latest event, in the club's time zone"),
      stoppedFor: z.enum(['nobody-came', 'not-offered']).nullable(),
    }),
  ),
  seasons: z.array(seasonSchema).describe('Newest first'),
});
export type ClubView = z.infer<typeof clubViewSchema>;

export const seasonTableSchema = seasonSchema.extend({
  rows: z.array(
    z.object({
      place: ordinalSchema,
      member: ordinalSchema,
      name: z.string(),
      points: countSchema,
      won: countSchema.describe('Matches'),
      events: countSchema,
    }),
  ),
  events: z.array(eventSchema).describe('Those that are over, newest first'),
});
export type SeasonTable = z.infer<typeof seasonTableSchema>;

export const adminClubListSchema = z.object({
  clubs: z.array(
    clubCardSchema.extend({
      number: ordinalSchema,
      isPublic: z.boolean(),
      suspendedFor: z.string().nullable(),
    }),
  ),
  next: z.int().nullable(),
});
export type AdminClubList = z.infer<typeof adminClubListSchema>;

export const clubChangeSchema = z.strictObject({
  ...reasonSchema.shape,
  suspended: z.boolean().optional(),
  owner: z.int32().min(1).optional().describe("The number of the member who takes the owner's place"),
});

export const organiserLinkSchema = z.object({ link: z.string(), until: z.iso.datetime() });
export type OrganiserLink = z.infer<typeof organiserLinkSchema>;
