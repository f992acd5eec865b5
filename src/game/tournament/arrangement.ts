// How two players of a league find a time. None of this is in the public record.
import * as z from 'zod';
import { countSchema, ordinalSchema } from '../protocol/index.js';
import type { EventOf } from './events.js';

export const ARRANGING_LIMITS = {
  times: 5,
  /** For each player of a match. One who has used them up can still accept. */
  steps: 50,
} as const;

/** A proposal must have stood this long to show that its player tried. */
const NOTICE_MS = 24 * 3600_000;

/** What a player can do about a match. */
export const moveSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('proposed'),
    times: z.array(countSchema).min(1).max(ARRANGING_LIMITS.times).describe('Epoch milliseconds'),
  }),
  z.object({ type: z.literal('accepted'), time: countSchema }),
  /** Takes back the proposal or the appointment, whoever made it. */
  z.object({ type: z.literal('withdrawn') }),
  /** To play at once. If the opponent has offered too, the match is called. */
  z.object({ type: z.literal('offered') }),
  /** Takes back one's own offer, or turns down the opponent's. */
  z.object({ type: z.literal('declined') }),
]);
export type Move = z.infer<typeof moveSchema>;

export const stepSchema = z.union([
  moveSchema.and(z.object({ entrant: ordinalSchema, at: countSchema })),
  z.object({
    type: z
      .enum(['called', 'passed'])
      .describe('The match was called; or its time came, and it could not be'),
    at: countSchema,
  }),
]);
export type Step = z.infer<typeof stepSchema>;

export const arrangementSchema = z.object({
  proposal: z.object({ by: ordinalSchema, times: z.array(countSchema) }).nullable(),
  agreedAt: countSchema.nullable().describe('The time of the appointment'),
  offer: z.object({ by: ordinalSchema, until: countSchema }).nullable().describe('To play at once'),
});
export type Arrangement = z.infer<typeof arrangementSchema>;

const NOTHING: Arrangement = { proposal: null, agreedAt: null, offer: null };

function after(before: Arrangement, step: Step, waitMs: number): Arrangement {
  switch (step.type) {
    case 'proposed':
      return { ...before, proposal: { by: step.entrant, times: step.times }, agreedAt: null };
    case 'accepted':
      return { ...before, proposal: null, agreedAt: step.time };
    case 'withdrawn':
      return { ...before, proposal: null, agreedAt: null };
    case 'offered':
      return { ...before, offer: { by: step.entrant, until: step.at + waitMs } };
    case 'declined':
      return { ...before, offer: null };
    case 'called':
    case 'passed':
      // An appointment for a later day stands, in case the match that was to begin at once does not.
      return { ...before, offer: null, agreedAt: (before.agreedAt ?? 0) > step.at ? before.agreedAt : null };
  }
}

/** Where the steps have led. Proposed times that have passed are gone, and so is an offer after `waitMs`. */
export function arrangementOf(steps: readonly Step[], waitMs: number, now: number): Arrangement {
  const { proposal, agreedAt, offer } = steps.reduce((so, step) => after(so, step, waitMs), NOTHING);
  const times = proposal?.times.filter((time) => time > now) ?? [];
  return {
    proposal: proposal && times.length > 0 ? { ...proposal, times } : null,
    agreedAt,
    offer: offer && offer.until > now ? offer : null,
  };
}

/**
 * Who wins an unplayed match where the one who tried does: the player who came alone when it was last called. If nobody
 * did, a player whose proposal stood for a day, and whose opponent never proposed, accepted or offered anything.
 */
export function whoTried(steps: readonly Step[], missed: readonly EventOf<'decided'>[]): number | null {
  const came = missed.at(-1)?.winner;
  if (came) return came;
  const efforts = steps
    .filter((step) => 'entrant' in step)
    .filter(({ type }) => type !== 'withdrawn' && type !== 'declined');
  const [first] = efforts;
  if (!first || efforts.some(({ entrant }) => entrant !== first.entrant)) return null;
  const own = steps.filter(
    (step) => (step.type === 'proposed' || step.type === 'withdrawn') && step.entrant === first.entrant,
  );
  const hasStood = (step: Step, index: number): boolean =>
    step.type === 'proposed' &&
    Math.min(Math.max(...step.times), own[index + 1]?.at ?? Infinity) >= step.at + NOTICE_MS;
  return own.some(hasStood) ? first.entrant : null;
}
