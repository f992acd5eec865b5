// The socket at /api/v1/news, which tells a page when what it shows has changed.
import * as z from 'zod';
import { MOST_WATCHES } from '../game/protocol/limits.js';

const watchSchema = z.object({
  /** A kind, such as `lobby`, or a kind and an id, such as `tournament:ID`. */
  topic: z.string().regex(/^[a-z]{1,16}(:[\w-]{1,64})?$/),
  /** With a seat's token or a guest's own, watching also keeps the player present there. */
  token: z.string().max(256).optional(),
  /** In a tournament: whether to check in for the next match. */
  ready: z.boolean().optional(),
});
export type Watch = z.infer<typeof watchSchema>;

/** Each frame replaces all that was watched before. */
export const watchFrameSchema = z.object({ watch: z.array(watchSchema).max(MOST_WATCHES) });

/** A new watch is named once at the start. A frame that names nothing only shows that the link is alive. */
export interface NewsFrame {
  readonly changed: readonly string[];
}
