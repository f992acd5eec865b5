import { stringify } from 'safe-stable-stringify';
import { DOMAIN, type SchemeName } from '../dice/index.js';
import { type SeatAct, seatActOf } from '../match/index.js';
import type { ActSignature, MatchEvent } from '../protocol/index.js';
import { type BySeat, bySeat, withSeat } from '../rules/index.js';
import { VerifyingKey } from './ed25519.js';

/** What the next signed act of a match is held to. It is a fold of the chain, like `MatchState`. */
export interface Signing {
  readonly match: string;
  readonly scheme: SchemeName;
  readonly keys: BySeat<VerifyingKey | null>;
  /** The `seq` of each seat's latest act, 0 before its first. */
  readonly actedAt: BySeat<number>;
  /** The `seq` at which this turn or step of the set-up began, and the hashes from there on. */
  readonly turnAt: number;
  readonly hashes: readonly string[];
}

const BEGINS_TURN: ReadonlySet<MatchEvent['type']> = new Set([
  'game-opened',
  'archive-sealed',
  'game-started',
  'drawn',
  'played',
]);

function keyOfAct({ keys }: Signing, { seat }: SeatAct, { key }: ActSignature): VerifyingKey | null {
  if (key === undefined || key === keys[seat]?.hex) return keys[seat];
  return key === null ? null : new VerifyingKey(key);
}

/** Undefined throughout a match whose server takes no signatures. */
export function signingAfter(
  signing: Signing | undefined,
  event: MatchEvent,
  hash: string,
): Signing | undefined {
  if (event.type === 'match-created' && event.takesSignatures) {
    const { id: match, dice: scheme } = event.terms;
    return {
      match,
      scheme,
      keys: bySeat(() => null),
      actedAt: bySeat(() => 0),
      turnAt: event.seq,
      hashes: [hash],
    };
  }
  if (!signing) return undefined;
  const act = seatActOf(event, signing.scheme);
  const beginsTurn = BEGINS_TURN.has(event.type);
  return {
    match: signing.match,
    scheme: signing.scheme,
    keys: act ? withSeat(signing.keys, act.seat, keyOfAct(signing, act, event)) : signing.keys,
    actedAt: act ? withSeat(signing.actedAt, act.seat, event.seq) : signing.actedAt,
    turnAt: beginsTurn ? event.seq : signing.turnAt,
    hashes: beginsTurn ? [hash] : [...signing.hashes, hash],
  };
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
  unsigned: 'The act has no signature, though its seat signs.',
  stale: "The act was signed before this turn, or before its seat's previous act.",
  false: "The signature is not that of the seat's key over this act and this history.",
} as const;
export type SignatureFault = keyof typeof SIGNATURE_FAULTS;

/** Why this may not be the seat's next act. An act of a seat that does not sign has no fault. */
export async function signatureFault(
  signing: Signing,
  act: SeatAct,
  signed: ActSignature,
): Promise<SignatureFault | undefined> {
  const { seen, signature } = signed;
  const key = keyOfAct(signing, act, signed);
  if (!key) return signature === undefined ? undefined : 'false';
  if (signature === undefined || seen === undefined) return 'unsigned';
  if (seen < Math.max(signing.turnAt, signing.actedAt[act.seat])) return 'stale';
  const hash = signing.hashes[seen - signing.turnAt];
  const isTrue =
    hash && (await key.hasSigned(actMessage(signing.match, act, { seq: seen, hash }), signature));
  return isTrue ? undefined : 'false';
}

/** Whether this event gives a seat that has already acted another key, or none. Only the server vouches for that. */
export function changesKey(signing: Signing, event: MatchEvent): boolean {
  const act = seatActOf(event, signing.scheme);
  return (
    act !== undefined &&
    signing.actedAt[act.seat] > 0 &&
    keyOfAct(signing, act, event) !== signing.keys[act.seat]
  );
}
