import * as z from 'zod';
import { ONLINE_SCHEMES } from '../dice/index.js';
import type { Violation } from '../match/index.js';
import { CLOCKS, type EventOf, matchLengthSchema, variantSchema } from '../protocol/index.js';

/** What a player asked for, or was shown before they sat down. A term that is left out may be anything. */
export const agreedTermsSchema = z
  .object({
    variant: variantSchema,
    length: matchLengthSchema,
    cube: z.boolean(),
    dice: z.enum(ONLINE_SCHEMES),
    clock: z.enum(CLOCKS),
    listed: z.boolean(),
    rated: z.boolean(),
    occasion: z.string(),
  })
  .partial();
export type AgreedTerms = z.infer<typeof agreedTermsSchema>;

export function breachOf(agreed: AgreedTerms, created: EventOf<'match-created'>): Violation | undefined {
  const { terms, rated = false, occasion } = created;
  const given = { ...terms, clock: terms.clock?.preset, rated, occasion };
  const broken = agreedTermsSchema
    .keyof()
    .options.find((term) => (agreed[term] ?? given[term]) !== given[term]);
  return (
    broken && {
      about: 'terms',
      message: 'The match has other terms than were agreed.',
      expected: `${broken}: ${agreed[broken]}`,
      actual: `${broken}: ${given[broken] ?? 'none'}`,
    }
  );
}
