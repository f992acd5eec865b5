import * as z from 'zod';
import { countSchema, ordinalSchema } from '../game/protocol/index.js';
import { arrangementSchema, moveSchema, stepSchema } from '../game/tournament/arrangement.js';
import { fixtureIdSchema } from '../game/tournament/events.js';
import { fixtureSchema, guestSchema } from './tournaments.js';

/** Why a step in arranging a match is refused. In English; the pages have each in Russian too. */
export const ARRANGING_FAULTS = {
  'not-your-match': 'That is not one of your matches in this league.',
  'nothing-to-arrange': 'That match has been called, or has a result.',
  'bad-time': "A time must be in the future, and before the match's deadline.",
  'not-proposed': 'Your opponent is not proposing that time any more.',
  'short-notice':
    'That is less than an hour away, and your opponent may not hear of it. Offer to play now, or propose a time.',
  'time-taken': 'One of you has agreed to play another match at about that time.',
  'not-free': 'One of you has another match to play just now.',
  'league-paused': 'The league is paused, so no match can begin.',
  'too-many-steps': 'You have changed the plans for this match too often. You can still accept a time.',
} as const;
export type ArrangingFault = keyof typeof ARRANGING_FAULTS;

export const arrangingSchema = guestSchema.extend({ fixture: fixtureIdSchema, move: moveSchema });

const plansSchema = arrangementSchema.extend({
  fixture: fixtureSchema,
  steps: z.array(stepSchema).describe('Oldest first'),
  missed: z
    .array(z.object({ at: countSchema, came: ordinalSchema.nullable() }))
    .describe('The calls to which one player came, or neither'),
  tried: ordinalSchema.nullable().describe('Who would win it unplayed, by the rule `tried-wins`'),
});
export type Plans = z.infer<typeof plansSchema>;

export const agendaSchema = z.object({ now: countSchema, matches: z.array(plansSchema) });
export type Agenda = z.infer<typeof agendaSchema>;

export const calendarSchema = guestSchema.extend({
  fixture: fixtureIdSchema.optional().describe('Left out: all your appointments'),
});
