import { createJSONStorage, type PersistStorage } from 'zustand/middleware';

/** For a store that the app can do without. In a full browser its state lasts as long as the page, and nothing throws. */
export function lenientStorage<State>(open = () => localStorage): PersistStorage<State, unknown> | undefined {
  const storage = createJSONStorage<State>(open);
  return (
    storage && {
      ...storage,
      setItem(name, value) {
        try {
          storage.setItem(name, value);
        } catch {}
      },
    }
  );
}
