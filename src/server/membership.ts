import type { FastifyRequest } from 'fastify';
import { RefusedError, type SeatedPlayer } from '../game/protocol/index.js';
import { SEATS, type Seat } from '../game/rules/index.js';
import { nativeSha256 } from './keys/secrets.js';
import type { Transaction } from './play/store/endings.js';

export interface Identity extends Required<SeatedPlayer> {
  readonly member: number;
  /** The session or program that is asking. The seats that it takes are lost when it ends. */
  readonly device: string;
}

/** What a seat's token is good for. */
export interface SeatClaim {
  /** The hash by which matches and pairings know the seat. */
  readonly seatHash: string;
  /** Whose seat it is. A guest's token has none, and is never taken back. */
  readonly member?: number;
}

/** How one part of the server forgets a member who deletes the account. Both steps must be safe to repeat. */
export interface Eraser {
  /** Removes what is stored. It runs in the transaction that deletes the account, and once more after `withdraw`. */
  erase?(transaction: Transaction, member: number): Promise<unknown>;
  /** Ends what the member had under way. It runs once the account is gone, and again until it succeeds. */
  withdraw?(member: number): Promise<void>;
}

/** What the core asks about members, which a capability answers. A `require…` throws a `RefusedError`. */
export interface Membership {
  readonly isOffered: boolean;
  readonly seats: MemberSeats;
  /** The member who asks for a seat, or undefined for a guest. */
  identify(request: FastifyRequest): Promise<Identity | undefined>;
  /** The same for one who gives a seat up, which even a suspended member may. */
  recognise(request: FastifyRequest): Promise<Identity | undefined>;
  requireMayMeet(members: readonly number[]): Promise<void>;
  requireVoice(member: number): Promise<void>;
  onDeletion(eraser: Eraser): void;
}

/** Each device of a member holds a seat by a token of its own, so that one can lose it and the others go on. */
export interface MemberSeats {
  /** Ties the token with which a seat was taken to the device that has it. */
  keep(holder: Identity, token: string): Promise<void>;
  /** This device's token for a seat of its member. It is the same every time. */
  tokenFor(holder: Identity, seatHash: string): Promise<string>;
  /** Refuses the token of a device that has been signed out. */
  claimOf(token: string): Promise<SeatClaim>;
}

export const GUESTS_ONLY: Membership = {
  isOffered: false,
  seats: {
    keep: async () => {},
    tokenFor: () => Promise.reject(new TypeError('A site of guests has no member to give a token to.')),
    claimOf: async (token) => ({ seatHash: nativeSha256(token) }),
  },
  identify: async () => undefined,
  recognise: async () => undefined,
  requireMayMeet: async () => {},
  requireVoice: async () => {},
  onDeletion: () => {},
};

/** The one way from a token to its seat in a match or a pairing. */
export async function requireSeat(
  { seats }: Membership,
  token: string,
  row: Record<`${Seat}TokenHash`, string | null>,
): Promise<SeatClaim & { readonly seat: Seat }> {
  const claim = await seats.claimOf(token);
  const seat = SEATS.find((either) => row[`${either}TokenHash`] === claim.seatHash);
  if (seat) return { ...claim, seat };
  throw new RefusedError({ code: 'wrong-token', message: 'That token holds no seat here.' });
}
