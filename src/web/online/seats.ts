import { get, promisifyRequest, set, type UseStore, values } from 'idb-keyval';
import type { ReceiptStore } from '../../client/receipt-store.js';
import type { MatchSummary } from '../../protocol/index.js';
import type { Receipt } from '../../record/receipt.js';
import type { Seat } from '../../rules/index.js';

const DATABASE = { name: 'fairgammon-online', version: 1 };
const TABLES = ['seats', 'receipts'] as const;

/** A seat that this browser holds. */
export interface HeldSeat {
  readonly id: string;
  readonly seat: Seat;
  readonly token: string;
  /** Only the host has it. */
  readonly invite?: string;
  readonly takenAt: number;
  /** Kept once the match has ended, after which it cannot change. */
  readonly summary?: MatchSummary;
}

let database: Promise<IDBDatabase> | undefined;

function open(): Promise<IDBDatabase> {
  const request = indexedDB.open(DATABASE.name, DATABASE.version);
  request.onupgradeneeded = () => {
    for (const name of TABLES) request.result.createObjectStore(name);
  };
  return promisifyRequest(request).then((opened) => {
    // A phone may close the database of a page that is out of sight.
    opened.onclose = () => {
      database = undefined;
    };
    return opened;
  });
}

/** Not idb-keyval's own store, whose writes may be lost in a crash: a secret must be on disk before it is used. */
function table(name: (typeof TABLES)[number]): UseStore {
  return async (mode, use) => {
    database ??= open();
    return use((await database).transaction(name, mode, { durability: 'strict' }).objectStore(name));
  };
}

/** With the token in the key, both seats of one match can live in one browser. */
function keyOf(id: string, token: string): string[] {
  return [id, token];
}

export function receiptsOf(token: string): ReceiptStore {
  return {
    load: (id) => get<Receipt>(keyOf(id, token), table('receipts')),
    save: (receipt) => set(keyOf(receipt.match, token), receipt, table('receipts')),
  };
}

export function saveSeat(held: HeldSeat): Promise<void> {
  return set(keyOf(held.id, held.token), held, table('seats'));
}

/** Newest first. */
export async function heldSeats(): Promise<HeldSeat[]> {
  return (await values<HeldSeat>(table('seats'))).sort((a, b) => b.takenAt - a.takenAt);
}

/** Makes this tab play this seat, even if the browser holds the other one too. */
export function preferSeat({ id, seat }: Pick<HeldSeat, 'id' | 'seat'>): void {
  sessionStorage.setItem(`fairgammon-seat:${id}`, seat);
}

export async function seatAt(id: string): Promise<HeldSeat | undefined> {
  const seats = (await heldSeats()).filter((held) => held.id === id);
  return seats.find(({ seat }) => seat === sessionStorage.getItem(`fairgammon-seat:${id}`)) ?? seats[0];
}

export async function takeSeat({ id, seat, token, invite }: Omit<HeldSeat, 'takenAt'>): Promise<void> {
  const known = await get<HeldSeat>(keyOf(id, token), table('seats'));
  if (!known) await saveSeat({ id, seat, token, invite, takenAt: Date.now() });
  preferSeat({ id, seat });
}
