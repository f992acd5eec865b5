import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import { type Sequence, sha256Hex } from '../dice/index.js';
import { hex32Schema } from '../protocol/index.js';
import { SigningKey } from '../record/ed25519.js';
import { isKeyOrId, keyIdOf } from '../record/head.js';
import { FairgammonError } from './error.js';
import type { ReceiptStore } from './receipt-store.js';

export interface ClientOptions {
  /** The server's address. Several nodes of one server are tried in turn. */
  readonly server: string | readonly string[];
  readonly id: string;
  /** Without one, the client watches. */
  readonly token?: string | undefined;
  /** Default: memory only, which loses the evidence, and a `live` game, with the process. */
  readonly store?: ReceiptStore | undefined;
  /** The public keys, or their ids, that the server may sign with. */
  readonly pinnedKeys?: readonly string[] | undefined;
  /** The `secretKey` of this seat's client on another device. Default: the one in the store, or a new one. */
  readonly key?: string | undefined;
  /** The opponent's `keyId`, as their invitation has it. */
  readonly opponentKey?: string | undefined;
  /** Replaces the CSPRNG, to replay a known game. */
  readonly sequenceFor?: ((game: number) => Sequence) | undefined;
  /** Closes the client, or gives up connecting. */
  readonly signal?: AbortSignal | undefined;
}

function refuse(message: string): never {
  throw new FairgammonError({ code: 'malformed', message });
}

/** A seat's key is random: the server sees the token, so nothing may follow from that. */
export async function seatKeyOf(store: ReceiptStore, token: string, given?: string): Promise<SigningKey> {
  if (given !== undefined && !hex32Schema.safeParse(given).success) refuse("A seat's key is 64 hex digits.");
  const fresh = given ?? bytesToHex(randomBytes(32));
  // A store that cannot be written is reported by its first save.
  const kept = await store.keepKey?.(sha256Hex(token), fresh).catch(() => undefined);
  return new SigningKey(given ?? kept ?? fresh);
}

export function keyIdIn(keyOrId: string): string {
  if (!isKeyOrId(keyOrId)) refuse("The id of the opponent's key is 32 hex digits.");
  return keyOrId.length === 64 ? keyIdOf(keyOrId) : keyOrId;
}
