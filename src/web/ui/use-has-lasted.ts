import { useEffect, useState } from 'react';

/** Whether the same thing has gone on for this long. Undefined is nothing going on. */
export function useHasLasted(what: string | number | undefined, ms: number): boolean {
  const [lasted, setLasted] = useState<string | number>();
  useEffect(() => {
    if (what === undefined) return undefined;
    const timer = setTimeout(() => setLasted(what), ms);
    return () => {
      clearTimeout(timer);
      setLasted(undefined);
    };
  }, [what, ms]);
  return what !== undefined && lasted === what;
}
