import { stringify } from 'safe-stable-stringify';
import { DOMAIN, type SchemeName } from '../dice/index.js';
import { type SeatAct, seatActOf } from '../match/index.js';
import type { ActSignature, ChainedEvent, MatchEvent } from '../protocol/index.js';
import { type BySeat, bySeat, type Seat, withSeat } from '../rules/index.js';
import { VerifyingKey } from './ed25519.js';

/** The hashes of a turn's events, latest first. */
interface TurnHashes {
  readonly seq: number;
  readonly hash: string;
  readonly before?: TurnHashes;
}

/** What the next act of a match is held to. It is a fold of the chain, like `MatchState`. */
export interface Signing {
  readonly match: string;
  readonly scheme: SchemeName;
  /** False only in a stored match from before acts had to be signed. */
  readonly isRequired: boolean;
  readonly keys: BySeat<VerifyingKey | null>;
  /** The `seq` of each seat's latest act, 0 before its first. */
  readonly actedAt: BySeat<number>;
  /** The `seq` at which this turn or step of the set-up began. */
  readonly turnAt: number;
  readonly turnHashes: TurnHashes;
}

/** A player's act, as the chain has it. */
export interface MadeAct {
  readonly seq: number;
  readonly act: SeatAct;
  /** The `seq` of the seat's act before it, 0 for its first. */
  readonly previous: number;
  /** Null if it is not signed. */
  readonly key: string | null;
  readonly seen: number | undefined;
  /** A seat that had a key has another from here on, or none. Only the server vouches for that. */
  readonly changesKey: boolean;
}

const BEGINS_TURN: ReadonlySet<MatchEvent['type']> = new Set([
  'game-opened',
  'archive-sealed',
  'game-started',
  'drawn',
  'played',
]);

/** Native code checks these side by side, off the main thread. */
const CHECKED_AT_ONCE = 128;

function keyOfAct({ keys }: Signing, { seat }: SeatAct, { key }: ActSignature): VerifyingKey | null {
  if (key === undefined || key === keys[seat]?.hex) return keys[seat];
  return key === null ? null : new VerifyingKey(key);
}

/** Undefined until the match is created. */
export function signingAfter(
  signing: Signing | undefined,
  event: MatchEvent,
  hash: string,
): Signing | undefined {
  const { seq } = event;
  if (!signing && event.type === 'match-created') {
    const { id: match, dice: scheme } = event.terms;
    return {
      match,
      scheme,
      isRequired: event.requiresSignatures === true || event.rated === true,
      keys: bySeat(() => null),
      actedAt: bySeat(() => 0),
      turnAt: seq,
      turnHashes: { seq, hash },
    };
  }
  if (!signing) return undefined;
  const act = seatActOf(event, signing.scheme);
  const beginsTurn = BEGINS_TURN.has(event.type);
  return {
    match: signing.match,
    scheme: signing.scheme,
    isRequired: signing.isRequired,
    keys: act ? withSeat(signing.keys, act.seat, keyOfAct(signing, act, event)) : signing.keys,
    actedAt: act ? withSeat(signing.actedAt, act.seat, seq) : signing.actedAt,
    turnAt: beginsTurn ? seq : signing.turnAt,
    turnHashes: beginsTurn ? { seq, hash } : { seq, hash, before: signing.turnHashes },
  };
}

/** What an act that is made now is held to. It must be signed, whatever the match once allowed. */
export function fromNowOn(signing: Signing): Signing {
  return signing.isRequired ? signing : { ...signing, isRequired: true };
}

export function madeActOf(before: Signing | undefined, event: MatchEvent): MadeAct | undefined {
  const act = before && seatActOf(event, before.scheme);
  if (!act) return undefined;
  const [key, previous] = [keyOfAct(before, act, event), before.actedAt[act.seat]];
  const held = before.keys[act.seat];
  const changesKey = held !== null && key !== held;
  return { seq: event.seq, act, previous, key: key?.hex ?? null, seen: event.seen, changesKey };
}

export function actsIn(events: readonly ChainedEvent[]): MadeAct[] {
  let signing: Signing | undefined;
  return events.flatMap((event) => {
    const made = madeActOf(signing, event);
    signing = signingAfter(signing, event, event.hash);
    return made ?? [];
  });
}

/** The bytes that a player signs. Through the hash they vouch for all history up to that event. */
export function actMessage(
  match: string,
  act: SeatAct,
  seen: { readonly seq: number; readonly hash: string },
): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(
    `${DOMAIN}:act:${match}:${act.seat}:${seen.seq}:${seen.hash}:${stringify(act)}`,
  );
}

export const SIGNATURE_FAULTS = {
  unsigned: 'The act has no signature.',
  stale: "The act was signed before this turn, or before its seat's previous act.",
  false: "The signature is not that of the seat's key over this act and this history.",
} as const;
export type SignatureFault = keyof typeof SIGNATURE_FAULTS;

/** Whether it is too late for an act that was signed on seeing this event. */
export function isStale({ turnAt, actedAt }: Signing, seat: Seat, seen: number): boolean {
  return seen < Math.max(turnAt, actedAt[seat]);
}

/** Why this may not be the seat's next act. */
export async function signatureFault(
  signing: Signing,
  act: SeatAct,
  signed: ActSignature,
): Promise<SignatureFault | undefined> {
  const { seen, signature } = signed;
  const key = keyOfAct(signing, act, signed);
  if (signature === undefined) return key || signing.isRequired ? 'unsigned' : undefined;
  if (!key || seen === undefined) return 'false';
  if (isStale(signing, act.seat, seen)) return 'stale';
  let link: TurnHashes | undefined = signing.turnHashes;
  while (link && link.seq !== seen) link = link.before;
  return link && (await key.hasSigned(actMessage(signing.match, act, link), signature)) ? undefined : 'false';
}

export interface Forgery {
  readonly seq: number;
  readonly event: ChainedEvent;
  readonly seat: Seat;
  readonly fault: SignatureFault;
}

/** The first of these events that its seat's key does not vouch for. `before` is the fold up to them. */
export async function firstForgery(
  before: Signing | undefined,
  events: readonly ChainedEvent[],
  onChecked?: (count: number) => void,
): Promise<Forgery | undefined> {
  let signing = before;
  const check = async (event: ChainedEvent): Promise<Forgery | undefined> => {
    const held = signing;
    signing = signingAfter(held, event, event.hash);
    const act = held && seatActOf(event, held.scheme);
    const fault = act && (await signatureFault(held, act, event));
    return fault ? { seq: event.seq, event, seat: act.seat, fault } : undefined;
  };
  for (let start = 0; start < events.length; start += CHECKED_AT_ONCE) {
    const batch = events.slice(start, start + CHECKED_AT_ONCE);
    const forgery = (await Promise.all(batch.map(check))).find(Boolean);
    if (forgery) return forgery;
    onChecked?.(batch.length);
  }
  return undefined;
}
