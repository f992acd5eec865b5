import * as z from 'zod';
import { SEATS, type Seat } from '../rules/index.js';
import { countSchema, matchIdSchema, ordinalSchema, seatSchema as seat } from './values.js';

const at = countSchema;

/** What goes on around a match. Notes are stored, but are outside the chain and prove nothing. */
export const noteSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('chat'), at, seat, text: z.string() }),
  z.object({ type: z.literal('connected'), at, seat, node: z.string() }),
  z.object({ type: z.literal('disconnected'), at, seat }),
  z.object({ type: z.literal('archive-downloaded'), at, seat, game: ordinalSchema }),
  z.object({ type: z.literal('rematch-offered'), at, seat }),
  z.object({ type: z.literal('rematch-created'), at, id: matchIdSchema }),
]);
export type Note = z.infer<typeof noteSchema>;

/** Who wants a rematch. An offer lapses when its player leaves. */
export function rematchOffersIn(notes: readonly Note[]): Seat[] {
  const latest = (of: Seat): Note | undefined =>
    notes.findLast(
      (note) => (note.type === 'rematch-offered' || note.type === 'disconnected') && note.seat === of,
    );
  return SEATS.filter((of) => latest(of)?.type === 'rematch-offered');
}
