import { useEffect, useEffectEvent, useState } from 'react';
import type { Entry } from '../../api/progress.js';
import { coalesced } from '../../platform/coalesced.js';
import { type Owner, useOwner } from './owner.js';
import { startBackground } from './start.js';
import { type Change, entryOf, onChange } from './store.js';

/** After each reading it rests this many times as long, so that a stream of changes cannot tie up the page. */
const REST = 4;

export interface Stored<Value> {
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
    let isOver = false;
    const load = coalesced(async () => {
      if (isOver) return;
      const start = performance.now();
      const outcome = await readNow().then(
        (value) => ({ value }),
        (error) => ({ error }),
      );
      if (!isOver) setLatest({ key, ...outcome });
      await new Promise((resolve) => setTimeout(resolve, REST * (performance.now() - start)));
    });
    load();
    startBackground();
    const stop = onChange((change) => (changes === 'any' || changes === change) && load());
    return () => {
      isOver = true;
      stop();
    };
  }, [key, changes]);
  return latest?.key === key ? { ...latest, isLoading: false } : { isLoading: true };
}

export function useEntry(id: string): Stored<Entry | undefined> {
  return useStored(id, 'entries', (owner) => entryOf(owner, id));
}
