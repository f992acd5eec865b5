import { useMemo, useSyncExternalStore } from 'react';

export function useMedia(query: string): boolean {
  const { subscribe, matches } = useMemo(() => {
    const media = matchMedia(query);
    return {
      matches: () => media.matches,
      subscribe: (onChange: () => void) => {
        media.addEventListener('change', onChange);
        return () => media.removeEventListener('change', onChange);
      },
    };
  }, [query]);
  return useSyncExternalStore(subscribe, matches);
}

export function useReducedMotion(): boolean {
  return useMedia('(prefers-reduced-motion: reduce)');
}
