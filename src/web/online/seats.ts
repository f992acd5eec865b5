import { get, set, values } from 'idb-keyval';
import type { MatchSummary } from '../../protocol/index.js';
import type { Seat } from '../../rules/index.js';
import { keyOf, table } from './storage.js';

/** A seat that this browser holds. */
export interface HeldSeat {
  readonly id: string;
  readonly seat: Seat;
  readonly token: string;
  /** Only the host has it. */
  readonly invite?: string;
  readonly takenAt: number;
  /** Kept once the match has ended, after which it cannot change. */
  readonly summary?: MatchSummary;
}

export function saveSeat(held: HeldSeat): Promise<void> {
  return set(keyOf(held.id, held.token), held, table('seats'));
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

export async function takeSeat({ id, seat, token, invite }: Omit<HeldSeat, 'takenAt'>): Promise<void> {
  const known = await get<HeldSeat>(keyOf(id, token), table('seats'));
  if (!known) await saveSeat({ id, seat, token, invite, takenAt: Date.now() });
  preferSeat({ id, seat });
}
