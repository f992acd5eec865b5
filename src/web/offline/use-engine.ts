import { useEffect, useRef } from 'react';

/** Gives what `start` makes. It is made when first asked for, and stopped when the component goes. */
export function useEngine<Engine>(start: (life: AbortSignal) => Engine): () => Engine | undefined {
  const engine = useRef<() => Engine>(undefined);
  useEffect(() => {
    const life = new AbortController();
    let started: Engine | undefined;
    engine.current = () => {
      started ??= start(life.signal);
      return started;
    };
    return () => life.abort();
  }, [start]);
  return () => engine.current?.();
}
