import * as z from 'zod';
import {
  CLOCKS,
  matchLengthSchema,
  nameSchema,
  ordinalSchema,
  publicMemberSchema,
  tokenSchema,
  variantSchema,
} from '../game/protocol/index.js';

const wishSchema = z.object({
  variant: variantSchema,
  length: matchLengthSchema,
  rated: z.boolean().default(false).describe('Only for members'),
});

export type Wish = z.infer<typeof wishSchema>;

export const waitingListSchema = z.object({ waiting: z.array(wishSchema.extend({ count: ordinalSchema })) });
export type Waiting = z.infer<typeof waitingListSchema>['waiting'][number];

export const guestTokenSchema = z.object({
  token: tokenSchema
    .min(32)
    .optional()
    .describe('A guest makes one up and keeps it. It stands for the person'),
});

export const seekSchema = wishSchema.extend({
  ...guestTokenSchema.shape,
  name: nameSchema.optional().describe("A guest's"),
  bot: z.boolean().default(false).describe('Programs have pools of their own'),
  isRepeat: z.boolean().optional().describe('Refuse with `not-now` if you now seek another game'),
});
export type Seek = z.infer<typeof seekSchema>;

export const pairedSchema = z
  .object({
    pairing: z.string(),
    token: z.string(),
    isForOtherWish: z.literal(true).optional().describe('You were paired when you asked for another game'),
  })
  .describe('A pairing, and the token with which you check in to it');
export type Paired = z.infer<typeof pairedSchema>;

export const soughtSchema = z.object({ found: pairedSchema.nullable() });

export const challengeTermsSchema = wishSchema.extend({
  clock: z.enum(CLOCKS).default('standard').describe('A rated match needs one'),
  cube: z.boolean().optional().describe('By default, on in backgammon and off in long nardy'),
});
export type ChallengeTerms = z.infer<typeof challengeTermsSchema>;

export const newChallengeSchema = challengeTermsSchema.extend({ member: ordinalSchema.max(2 ** 31 - 1) });

export const challengeSchema = challengeTermsSchema.extend({
  id: z.string(),
  from: publicMemberSchema,
  to: publicMemberSchema,
  bot: z.boolean().describe('A program sent it'),
  found: pairedSchema.nullable().describe('Once it is accepted'),
});
export type Challenge = z.infer<typeof challengeSchema>;

export const challengeListSchema = z.object({ challenges: z.array(challengeSchema) });

export const madeSchema = z.object({ id: z.string() });
