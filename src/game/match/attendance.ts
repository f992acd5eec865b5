import { type BySeat, SEATS, type Seat } from '../rules/index.js';

/** A check-in counts for this long. A browser may wake a tab in the background only once a minute. */
export const PRESENCE_MS = 90_000;

/** Times are epoch milliseconds. */
export interface Attendance {
  readonly opensAt: number;
  readonly deadline: number;
  readonly seenAt: BySeat<number | null>;
}

export type Ruling =
  { readonly type: 'wait' | 'start' } | { readonly type: 'forfeit'; readonly came: readonly Seat[] };

/** What becomes of a pairing that has no match yet. */
export function rule({ opensAt, deadline, seenAt }: Attendance, now: number): Ruling {
  const thereSince = (time: number): Seat[] =>
    SEATS.filter((seat) => (seenAt[seat] ?? Number.NEGATIVE_INFINITY) + PRESENCE_MS >= time);
  const present = thereSince(Math.min(now, deadline));
  if (now >= opensAt && present.length === SEATS.length) return { type: 'start' };
  if (now < deadline) return { type: 'wait' };
  // One who waited in vain and left has still come. Of two who missed each other, the one who stayed has.
  return { type: 'forfeit', came: present.length > 0 ? present : thereSince(opensAt) };
}

/** Only one who came alone wins. */
export function forfeit(came: readonly Seat[]): { winner: Seat | null; reason: 'walkover' | 'no-show' } {
  const [only, another] = came;
  return only && !another ? { winner: only, reason: 'walkover' } : { winner: null, reason: 'no-show' };
}
