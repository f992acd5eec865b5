import { useEffect, useEffectEvent, useState } from 'react';
import type { Entry } from '../../api/progress.js';
import { type Owner, useOwner } from './owner.js';
import { startBackground } from './start.js';
import { type Change, entryOf, onChange } from './store.js';

interface Stored<Value> {
  readonly value?: Value;
  readonly error?: unknown;
  readonly isLoading: boolean;
}

/**
 * What `read` gives for whoever is at the device, read again after each such change in any tab.
 * Not SWR, whose cache would show a match as missing just after it was added, and outlast a member's session.
 */
export function useStored<Value>(
  name: string,
  changes: Change | 'any',
  read: (owner: Owner) => Promise<Value>,
): Stored<Value> {
  const key = `${useOwner()} ${name}`;
  const [latest, setLatest] = useState<{ key: string; value?: Value; error?: unknown }>();
  const readNow = useEffectEvent(() => read(useOwner.getState()));
  useEffect(() => {
    const load = (): Promise<void> =>
      readNow().then(
        (value) => setLatest({ key, value }),
        (error) => setLatest({ key, error }),
      );
    void load();
    startBackground();
    return onChange((change) => (changes === 'any' || changes === change) && void load());
  }, [key, changes]);
  return latest?.key === key ? { ...latest, isLoading: false } : { isLoading: true };
}

export function useEntry(id: string): Stored<Entry | undefined> {
  return useStored(id, 'entries', (owner) => entryOf(owner, id));
}
