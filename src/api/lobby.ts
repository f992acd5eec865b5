import * as z from 'zod';
import { matchSummarySchema } from '../game/protocol/index.js';
import { waitingListSchema } from './matchmaking.js';

export const CURRENT_STAGES = ['entries', 'check-in', 'running'] as const;

const people = z.int().nonnegative();

export const lobbySchema = z.object({
  waiting: people.describe('People who will play anybody: in the queue, or at an open table'),
  playing: people.describe('People in a match that has begun, listed or not'),
  sought: waitingListSchema.shape.waiting.describe('The queue, game by game'),
  open: z.array(matchSummarySchema).describe('Listed matches with a free seat'),
  running: z.array(matchSummarySchema).describe('Listed matches that can be watched'),
  tournaments: z.array(z.object({ id: z.string(), name: z.string(), stage: z.enum(CURRENT_STAGES) })),
});
export type Lobby = z.infer<typeof lobbySchema>;
