// What lets a seat move to another device without losing its dice, or giving them away.
import { schemeOf } from '../game/dice/index.js';
import { addressOf, fold } from '../game/match/index.js';
import type { ChainedEvent, Hello } from '../game/protocol/index.js';
import type { SigningKey } from '../game/record/ed25519.js';
import { FairgammonError } from './error.js';
import type { SeatDice } from './seat-dice.js';
import type { Witness } from './witness.js';

const SEEN_DIGITS = 32;
/** Begins the `seen` of a device whose share of the coming throw has left it, and is not in the history yet. */
const ROLLED = 'r';

/** Lets the server leave the seat where it is, if this device could not open the running game's dice. */
export function holdingsOf({ state, receipt: { seat, games } }: Witness, key: SigningKey): Hello['holds'] {
  const entry = games.find(({ game }) => game === state?.game);
  const { locksSequences, player } = state ? schemeOf(state.dice.scheme) : {};
  const commitment =
    locksSequences && state && seat && entry && player?.commitment(addressOf(state), seat, entry);
  return { key: key.publicKey, ...(commitment && { commitment }) };
}

function nameOf({ seq, hash }: Pick<ChainedEvent, 'seq' | 'hash'>): string {
  return `${seq}-${hash.slice(0, SEEN_DIGITS)}`;
}

export function seenOf({ latest, state }: Witness, dice: SeatDice): string {
  return `${state && dice.hasRevealed(state) ? ROLLED : ''}${nameOf(latest)}`;
}

/** The server may have kept that share, and know the throw. So this device, too, can only go on with the roll. */
export function takeOverRoll(
  { receipt: { events } }: Witness,
  dice: SeatDice,
  seen: string | undefined,
): void {
  const event = seen?.startsWith(ROLLED) && events.find((event) => ROLLED + nameOf(event) === seen);
  if (event) dice.noteRevealed(fold(events.slice(0, event.seq)), event);
}

/**
 * A new device has no history of its own to hold the server to. Shown an earlier point of the game, it would open
 * throws that the server already knows. A link may be damaged, so this raises no alarm.
 */
export function unseenIn(
  events: readonly ChainedEvent[],
  seen: string | undefined,
): FairgammonError | undefined {
  if (seen === undefined || events.some((event) => [nameOf(event), ROLLED + nameOf(event)].includes(seen)))
    return undefined;
  const message = 'The server does not show what the other device has seen. Go on from that one.';
  return new FairgammonError({ code: 'other-history', message });
}
