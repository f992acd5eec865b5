import { type OnlineScheme, sha256Hex } from '../../game/dice/index.js';
import type { ClockPreset, SeatedPlayer } from '../../game/protocol/index.js';
import { type BySeat, rulesOf, type Seat, type Variant } from '../../game/rules/index.js';
import type { Pairing } from '../db/generated/client.js';
import { randomToken } from '../keys/secrets.js';
import type { Services } from '../services.js';
import { usualDice } from './dice.js';
import { sealTokens } from './tokens.js';

/** What is left out has one default, whichever way the players come. */
export interface AskedTerms {
  readonly variant: Variant;
  readonly length: number;
  readonly dice?: OnlineScheme | null | undefined;
  readonly cube?: boolean | null | undefined;
  readonly clock?: ClockPreset | null | undefined;
  readonly privateChat?: boolean | null | undefined;
  readonly listed?: boolean | undefined;
  readonly rated?: boolean | undefined;
}

export interface Entrant extends SeatedPlayer {
  /** By what the owner knows this player. */
  readonly ref?: string | null | undefined;
  /** Of a token that the player already has. Without one, the pairing makes a token and keeps it sealed. */
  readonly tokenHash?: string | undefined;
  /** Has sat down, and need not check in. */
  readonly isPresent?: boolean;
}

/** A seat that has yet to be taken: by anybody, by whoever brings the invitation, or by one member. */
export type Vacancy =
  | { readonly vacant: 'open' }
  | { readonly vacant: 'invited'; readonly invite: string }
  | { readonly vacant: 'named'; readonly name: string; readonly member: number };

/** How every match is asked for. Times are epoch milliseconds. */
export interface Order {
  readonly owner: string;
  readonly terms: AskedTerms;
  readonly white: Entrant;
  readonly black: Entrant | Vacancy;
  readonly opensAt?: number;
  readonly deadline: number;
}

export type NewPairing = Omit<Pairing, 'number' | 'dice'> & { readonly dice: OnlineScheme };

export interface SeatColumns {
  readonly name: string | null;
  readonly bot: boolean;
  readonly member: number | null;
  readonly ref: string | null;
  readonly tokenHash: string | null;
  readonly seenAt: number | null;
}

export const EMPTY_SEAT = { name: null, bot: false, member: null, ref: null, tokenHash: null, seenAt: null };

/** A seat's columns, and the token that was made for it, if anybody is to be given it. A member's devices get their own. */
export function occupy(
  entrant: Entrant,
  now: number,
): SeatColumns & { name: string; tokenHash: string; token?: string } {
  const { name, bot, member = null, ref = null, tokenHash, isPresent } = entrant;
  const token = randomToken();
  const columns = {
    name,
    bot,
    member,
    ref,
    tokenHash: tokenHash ?? sha256Hex(token),
    seenAt: isPresent ? now : null,
  };
  return tokenHash || member ? columns : { ...columns, token };
}

export function blackColumns(seat: SeatColumns): Pick<Pairing, Extract<keyof Pairing, `black${string}`>> {
  const { name, bot, member, ref, tokenHash, seenAt } = seat;
  return {
    blackName: name,
    blackBot: bot,
    blackMember: member,
    blackRef: ref,
    blackTokenHash: tokenHash,
    blackSeenAt: seenAt,
  };
}

export function newPairing(
  { config, clock, sealer }: Services,
  order: Order,
  id = randomToken(16),
): NewPairing {
  const now = clock.now();
  const { owner, terms, opensAt = now } = order;
  const { variant, length, listed = false, rated = false } = terms;
  const white = occupy(order.white, now);
  const black =
    'vacant' in order.black ? { ...EMPTY_SEAT, token: undefined, ...order.black } : occupy(order.black, now);
  const tokens: Partial<BySeat<string>> = { white: white.token, black: black.token };
  return {
    id,
    owner,
    state: 'waiting',
    createdAt: new Date(now),
    opensAt: new Date(opensAt),
    checkInBy: new Date(order.deadline),
    variant,
    length,
    dice: terms.dice ?? usualDice(config, rated),
    cube: terms.cube ?? rulesOf(variant).cubeByDefault,
    clock: terms.clock ?? 'standard',
    privateChat: terms.privateChat ?? true,
    listed,
    rated,
    whiteName: white.name,
    whiteBot: white.bot,
    whiteMember: white.member,
    whiteRef: white.ref,
    whiteTokenHash: white.tokenHash,
    whiteSeenAt: white.seenAt,
    ...blackColumns(black),
    inviteHash: 'invite' in black ? sha256Hex(black.invite) : null,
    sealedTokens: sealTokens(sealer, id, tokens),
    ...{ match: null, occasion: null, rating: null, ref: null, idempotencyKey: null, requestHash: null },
  };
}

export function playerAt(
  row: Pick<Pairing, `${Seat}${'Name' | 'Bot' | 'Member'}`>,
  seat: Seat,
): SeatedPlayer {
  return {
    name: row[`${seat}Name`] ?? '',
    bot: row[`${seat}Bot`],
    member: row[`${seat}Member`] ?? undefined,
  };
}
