import * as z from 'zod';
import { publicMemberSchema } from '../game/protocol/index.js';
import { challengeTermsSchema } from './matchmaking.js';

const opponentSchema = publicMemberSchema.extend({
  online: z.boolean().describe('False also for a member who hides it'),
  terms: challengeTermsSchema.describe('Of your last match together, as a challenge takes them'),
});
export type Opponent = z.infer<typeof opponentSchema>;

export const opponentListSchema = z.object({ opponents: z.array(opponentSchema) });

export const visibilitySchema = z.object({
  hidden: z.boolean().describe('Nobody is told that you are online'),
});
export type Visibility = z.infer<typeof visibilitySchema>;
