import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import { sha256Hex } from '../game/dice/index.js';
import { hex32Schema } from '../game/protocol/index.js';
import { SigningKey } from '../game/record/ed25519.js';
import { isKeyOrId, keyIdOf } from '../game/record/head.js';
import { RECEIPT_FORMAT, type Receipt } from '../game/record/receipt.js';
import { defaultStore } from './default-store.js';
import { FairgammonError } from './error.js';
import { notedTerms } from './noted-terms.js';
import type { ClientOptions } from './options.js';
import { memoryStore, type ReceiptStore } from './receipt-store.js';

/** What a device brings to a match. A spectator has no key. */
export interface LocalState {
  readonly store: ReceiptStore;
  readonly receipt: Receipt;
  readonly key: SigningKey | undefined;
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

/**
 * The dice follow from the key, so a reload must not fall back to one that the device had made before.
 * Call it once the server has seated the given key: a wrong one must not replace the right one.
 */
export async function keepGivenKey(store: ReceiptStore, { token, key }: ClientOptions): Promise<void> {
  if (token && key) await store.keepKey?.(sha256Hex(token), key, true).catch(() => {});
}

function keyIdIn(keyOrId: string): string {
  if (!isKeyOrId(keyOrId)) refuse("The id of the opponent's key is 32 hex digits.");
  return keyOrId.length === 64 ? keyIdOf(keyOrId) : keyOrId;
}

/** Writes into a player's receipt what the device knows before the server has said a word. */
function prepare(
  receipt: Receipt,
  { publicKey }: SigningKey,
  { id, agreed, opponentKey }: ClientOptions,
): void {
  const { keys = [], events } = receipt;
  // In a stored match the device may have acted unsigned until now. From here on it never does.
  if (keys.length === 0) receipt.commandsFrom = events.length;
  receipt.commands ??= [];
  receipt.keys = [...new Set([...keys, publicKey])];
  if (events.length === 0) receipt.agreed ??= { ...notedTerms(id), ...agreed };
  if (opponentKey) receipt.opponentKey ??= keyIdIn(opponentKey);
}

export async function loadLocalState(options: ClientOptions): Promise<LocalState> {
  const { id, token } = options;
  const store = options.store ?? (token ? defaultStore(token) : memoryStore());
  const key = token ? await seatKeyOf(store, token, options.key) : undefined;
  const blank = { ...RECEIPT_FORMAT, match: id, seat: null, games: [], events: [], heads: [] };
  const receipt: Receipt = (await store.load(id)) ?? blank;
  if (key) prepare(receipt, key, options);
  return { store, receipt, key };
}
