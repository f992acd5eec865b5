import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import type { ReceiptStore } from './receipt-store.js';

/**
 * Lets one tab of a device speak for a seat, even if the server keeps several seated.
 *
 * A tab takes the lease and then loads the receipt. To send, it saves the receipt and then finds the lease still
 * its own. So whatever has left the device is known to the next tab, with the history under which it left.
 */
export class SeatLease {
  readonly #store: ReceiptStore;
  readonly #match: string;
  readonly #holder = bytesToHex(randomBytes(8));
  #isTaken = false;

  constructor(store: ReceiptStore, match: string) {
    this.#store = store;
    this.#match = match;
  }

  /** Whether this tab had it already, so that no other can have acted. */
  async take(): Promise<boolean> {
    if (this.#isTaken && (await this.isHeld())) return true;
    // A store that cannot be written lets no secret out anyway, and must not lose the match on time.
    const leasing = this.#store.lease?.(this.#match, this.#holder);
    this.#isTaken =
      (await leasing?.then(
        () => true,
        () => false,
      )) ?? false;
    return false;
  }

  async isHeld(): Promise<boolean> {
    if (!this.#isTaken) return true;
    const holder = await this.#store.leaseHolder?.(this.#match).catch(() => undefined);
    return (holder ?? this.#holder) === this.#holder;
  }
}
