import * as z from 'zod';
import { hex32Schema } from '../dice/events.js';
import { BAR, OFF, VARIANTS } from '../rules/index.js';
import { LIMITS } from './limits.js';

export {
  fileKeySchema,
  hex32Schema,
  offsetSchema,
  offsetsSchema,
  openedThrowsSchema,
  seatSchema,
} from '../dice/events.js';

const dieSchema = z.int().min(1).max(6);
const placeSchema = z.int().min(OFF).max(BAR);

export const countSchema = z.int().min(0);
export const ordinalSchema = z.int().min(1);
export const variantSchema = z.enum(VARIANTS);
export const throwSchema = z.tuple([dieSchema, dieSchema]).readonly();
export const stepsSchema = z
  .array(z.tuple([placeSchema, placeSchema]).readonly())
  .max(4)
  .readonly();
export const winValueSchema = z.literal([1, 2, 3]);
export const scoreSchema = z.object({ white: countSchema, black: countSchema }).readonly();
export const matchLengthSchema = z.int().min(1).max(LIMITS.matchLength);
export const matchIdSchema = z.string().regex(/^[\w-]{1,64}$/, 'expected a match id');
export const tokenSchema = z.string().min(1).max(200);

/** Controls, line breaks, lone surrogates and direction overrides: each could forge or garble a line of a log. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/u;

/** One line that a person typed. */
export function lineSchema(maxLength: number): z.ZodString {
  return z
    .string()
    .trim()
    .min(1, 'must not be empty')
    .max(maxLength)
    .refine((text) => !UNPRINTABLE.test(text), 'must be one line of printable text');
}

/** Not a space, a mark with no letter under it, nor one of the characters that fonts draw as nothing. */
const VISIBLE = /[^\p{White_Space}\p{M}\p{Cf}\p{Default_Ignorable_Code_Point}\u2800\ufffc\u{1d159}]/u;

export function visibleLineSchema(maxLength: number): z.ZodString {
  return lineSchema(maxLength).refine((line) => VISIBLE.test(line), 'must have a visible character');
}

export const nameSchema = visibleLineSchema(LIMITS.nameLength);

/** Names the first field that is wrong, and how. */
export function describeIssue({ issues: [issue] }: z.ZodError): string {
  if (!issue) return 'invalid input';
  return issue.path.length > 0 ? `${issue.path.join('.')}: ${issue.message}` : issue.message;
}

/** For `safeParse`, which would otherwise describe every bad item of a long list. */
export const FIRST_FAULT: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true };

export const signatureSchema = z.string().regex(/^[0-9a-f]{128}$/, 'expected 128 lower-case hex digits');

/** What a player's act may carry to show who made it. */
export const actSignatureSchema = z.object({
  /** The seat's public key from this act on. Null, in a stored match, says that the seat went on unsigned. */
  key: hex32Schema.nullable().optional(),
  /** The last event that the player had seen. */
  seen: ordinalSchema.optional(),
  signature: signatureSchema.optional(),
});
export type ActSignature = z.infer<typeof actSignatureSchema>;

export const publicMemberSchema = z.object({ number: ordinalSchema, name: z.string() });
export type PublicMember = z.infer<typeof publicMemberSchema>;
