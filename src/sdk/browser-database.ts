import { promisifyRequest, type UseStore } from 'idb-keyval';

const DATABASE = { name: 'fairgammon-online', version: 1 };
const TABLES = ['seats', 'receipts'] as const;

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
export function table(name: (typeof TABLES)[number]): UseStore {
  return async (mode, use) => {
    database ??= open().catch((error) => {
      database = undefined;
      throw error;
    });
    return use((await database).transaction(name, mode, { durability: 'strict' }).objectStore(name));
  };
}

/** With the token in the key, both seats of one match can live in one browser. */
export function keyOf(id: string, token: string): string[] {
  return [id, token];
}
