import * as z from 'zod';

export const settings = z.object({
  /** `chosen`: the members whom an admin has allowed. */
  ORGANISERS: z.enum(['chosen', 'members']).default('chosen'),
});
