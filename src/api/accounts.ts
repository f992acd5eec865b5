import * as z from 'zod';
import {
  lineSchema,
  matchIdSchema,
  matchSummarySchema,
  nameSchema,
  ordinalSchema,
  publicMemberSchema,
  seatSchema,
  tokenSchema,
} from '../game/protocol/index.js';

export const MEMBER_LIMITS = {
  shortestPassword: 8,
  longestPassword: 200,
  labelLength: 60,
  tokens: 20,
  passkeys: 20,
  blocks: 1000,
  adoptedAtOnce: 50,
  pageSize: 50,
  /** The latest public matches, whose dice a profile counts. */
  diceMatches: 200,
} as const;

/** What stands where a deleted member's name stood. */
export const ERASED_NAME = '…';

const ALPHABETS = [/\p{Script=Latin}/u, /\p{Script=Cyrillic}/u, /\p{Script=Greek}/u];

export const memberNameSchema = nameSchema
  .refine((name) => /[\p{L}\p{N}]/u.test(name), 'must have a letter or a digit')
  .refine(
    (name) =>
      name.split(/[\s_.-]/).every((word) => ALPHABETS.filter((letter) => letter.test(word)).length < 2),
    'must not mix alphabets within a word',
  );

export const typedPasswordSchema = z.string().max(MEMBER_LIMITS.longestPassword);
export const newPasswordSchema = typedPasswordSchema.min(MEMBER_LIMITS.shortestPassword);
export const labelSchema = lineSchema(MEMBER_LIMITS.labelLength);

/** As it stands in an address. The database's integers have 31 bits. */
export const numberSchema = z.coerce
  .number()
  .int()
  .min(1)
  .max(2 ** 31 - 1);
export const memberParams = z.object({ number: numberSchema });

export const doneSchema = z.object({ done: z.literal(true) });

export const meSchema = publicMemberSchema.extend({
  silenced: z.boolean(),
  silencedFor: z.string().nullable().describe('The reason, while they are silenced'),
  suspended: z.boolean(),
  suspendedFor: z.string().nullable().describe('The reason, while they are suspended'),
  organiser: z.boolean().describe('May create tournaments'),
  notice: z.string().nullable().describe('The reason that an admin last gave'),
});
export type Me = z.infer<typeof meSchema>;

export const recoveryCodesSchema = z.object({
  recoveryCodes: z.array(z.string()).describe('Shown this once'),
});

const datedSchema = z.object({ id: z.string(), label: z.string(), createdAt: z.iso.datetime() });
export type Dated = z.infer<typeof datedSchema>;

export const accountSchema = z.object({
  sessions: z.array(datedSchema.extend({ address: z.string(), isThis: z.boolean() })),
  passkeys: z.array(datedSchema),
  tokens: z.array(datedSchema),
  recoveryCodesLeft: z.int(),
});
export type Account = z.infer<typeof accountSchema>;

export const blockListSchema = z.object({ blocked: z.array(publicMemberSchema) });

export const pageQuery = z.object({
  before: numberSchema.optional().describe('The `next` of the page before'),
});

export const playedSchema = z.object({
  matches: z.array(matchSummarySchema.extend({ seat: seatSchema })).describe('Newest first'),
  next: ordinalSchema.nullable(),
});
export type Played = z.infer<typeof playedSchema>;

export const adoptionSchema = z.object({
  seats: z.array(z.object({ id: matchIdSchema, token: tokenSchema })).max(MEMBER_LIMITS.adoptedAtOnce),
});

export const profileSchema = publicMemberSchema.extend({
  since: z.iso.datetime(),
  dice: z.object({
    matches: z.int(),
    throws: z.int(),
    faces: z.array(z.int()).describe('How often each of 1 to 6 came'),
    doubles: z.int(),
  }),
});
export type Profile = z.infer<typeof profileSchema>;
