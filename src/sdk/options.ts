import type { Sequence } from '../game/dice/index.js';
import type { AgreedTerms } from '../game/record/agreed-terms.js';
import type { ReceiptStore } from './receipt-store.js';

export interface ClientOptions {
  /** The server's address. Several nodes of one server are tried in turn. */
  readonly server: string | readonly string[];
  readonly id: string;
  /** Without one, the client watches. */
  readonly token?: string | undefined;
  /** Default: a folder in Node, and IndexedDB in a browser. A spectator's is memory. */
  readonly store?: ReceiptStore | undefined;
  /** The terms that the match must have. Those that this program has asked for, or been shown, need no naming. */
  readonly agreed?: AgreedTerms | undefined;
  /** The public keys, or their ids, that the server may sign with. */
  readonly pinnedKeys?: readonly string[] | undefined;
  /** The `secretKey` of this seat's client on another device. Default: the one in the store, or a new one. */
  readonly key?: string | undefined;
  /** The `seen` of that client. The server must show a history that has it. */
  readonly seen?: string | undefined;
  /** The opponent's `keyId`, as their invitation has it. */
  readonly opponentKey?: string | undefined;
  /** Replaces this seat's own sequence, to replay a known game. */
  readonly sequenceFor?: ((game: number) => Sequence) | undefined;
  /** Closes the client, or gives up connecting. */
  readonly signal?: AbortSignal | undefined;
}
