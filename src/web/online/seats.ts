import { update, values } from 'idb-keyval';
import { create } from 'zustand';
import type { MatchSummary } from '../../game/protocol/index.js';
import type { Seat } from '../../game/rules/index.js';
import { keyOf, table } from '../../sdk/browser-database.js';
import { getJson } from '../ui/get-json.js';
import { askToKeepStorage } from './persistent-storage.js';

/** A seat that this browser holds. */
export interface HeldSeat {
  readonly id: string;
  readonly seat: Seat;
  readonly token: string;
  /** Only the host has it. */
  readonly invite?: string;
  /** The id of the host's key, from the invitation. */
  readonly opponentKey?: string | undefined;
  readonly takenAt: number;
  /** The player has yet to meet the opponent at the board. */
  readonly awaitsOpponent?: boolean;
  /** The player has gone to another page in the middle of the match. */
  readonly hasLeft?: boolean;
  /** Kept once the match has ended, after which it cannot change. */
  readonly summary?: MatchSummary;
}

/** What a list shows of a match. */
export type MatchOutline = Pick<
  MatchSummary,
  'id' | 'white' | 'black' | 'score' | 'variant' | 'length' | 'dice' | 'state' | 'winner'
>;

/** Grows with every change of a seat in this tab, for the parts that must then read the seats again. */
export const useSeatChanges = create(() => 0);

export async function amendSeat(held: HeldSeat, change: Partial<HeldSeat>): Promise<void> {
  const key = keyOf(held.id, held.token);
  await update<HeldSeat>(key, (known = held) => ({ ...known, ...change }), table('seats'));
  useSeatChanges.setState((count) => count + 1);
}

/** Newest first. */
export async function heldSeats(): Promise<HeldSeat[]> {
  return (await values<HeldSeat>(table('seats'))).sort((a, b) => b.takenAt - a.takenAt);
}

/** Makes this tab play this seat, even if the browser holds the other one too. */
export function preferSeat({ id, seat }: Pick<HeldSeat, 'id' | 'seat'>): void {
  sessionStorage.setItem(`fairgammon-seat:${id}`, seat);
}

export async function seatAt(id: string): Promise<HeldSeat | undefined> {
  const seats = (await heldSeats()).filter((held) => held.id === id);
  return seats.find(({ seat }) => seat === sessionStorage.getItem(`fairgammon-seat:${id}`)) ?? seats[0];
}

/** A member who has signed in anew is given another token for the same seat. The first stays, since the receipt is kept under it. */
export async function takeSeat(ticket: Omit<HeldSeat, 'takenAt'>): Promise<HeldSeat> {
  const known = (await heldSeats()).find(({ id, seat }) => id === ticket.id && seat === ticket.seat);
  return holdSeat(known ?? ticket);
}

/** Keeps this very token, and makes this tab play its seat. */
export async function holdSeat(ticket: Omit<HeldSeat, 'takenAt'>): Promise<HeldSeat> {
  const { id, seat, token, invite, opponentKey } = ticket;
  const held = {
    id,
    seat,
    token,
    invite,
    opponentKey,
    takenAt: Date.now(),
    awaitsOpponent: invite !== undefined,
  };
  await amendSeat(held, {});
  preferSeat(held);
  askToKeepStorage();
  return (await seatAt(id)) ?? held;
}

/** Undefined if the server does not answer, or no longer has the match. */
export async function summaryAt(held: HeldSeat): Promise<MatchSummary | undefined> {
  if (held.summary) return held.summary;
  const summary = await getJson<MatchSummary>(`/matches/${held.id}`).catch(() => undefined);
  if (summary?.state === 'ended') await amendSeat(held, { summary, awaitsOpponent: false, hasLeft: false });
  return summary;
}
