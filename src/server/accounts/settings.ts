import * as z from 'zod';

export const settings = z.object({
  MEMBERS: z.enum(['on', 'off']).default('on'),
  SIGN_UPS_PER_HOUR: z.coerce.number().int().min(1).default(300),
});
