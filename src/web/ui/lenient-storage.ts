import { createJSONStorage, type PersistStorage } from 'zustand/middleware';

/** For a write that the app can do without, which must not take the page down in a full browser. */
export function ifRoom(write: () => unknown): void {
  try {
    write();
  } catch {}
}

/** For a store that the app can do without. In a full browser its state lasts as long as the page, and nothing throws. */
export function lenientStorage<State>(open = () => localStorage): PersistStorage<State, unknown> | undefined {
  const storage = createJSONStorage<State>(open);
  return storage && { ...storage, setItem: (name, value) => ifRoom(() => storage.setItem(name, value)) };
}
