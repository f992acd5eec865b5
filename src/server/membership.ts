import type { FastifyRequest } from 'fastify';
import type { SeatedPlayer } from '../protocol/index.js';

export type Identity = Required<SeatedPlayer> & { readonly member: number };

/** What the core asks about members, which a capability answers. A `require…` throws a `RefusedError`. */
export interface Membership {
  readonly isOffered: boolean;
  /** The member who asks for a seat, or undefined for a guest. */
  identify(request: FastifyRequest): Promise<Identity | undefined>;
  /** The same for one who gives a seat up, which even a suspended member may. */
  recognise(request: FastifyRequest): Promise<Identity | undefined>;
  /** Lets the member's other devices take the seat that this token holds. */
  keepSeat(member: number, token: string): Promise<void>;
  requireMayMeet(members: readonly number[]): Promise<void>;
  requireVoice(member: number): Promise<void>;
}

export const GUESTS_ONLY: Membership = {
  isOffered: false,
  identify: async () => undefined,
  recognise: async () => undefined,
  keepSeat: async () => {},
  requireMayMeet: async () => {},
  requireVoice: async () => {},
};
