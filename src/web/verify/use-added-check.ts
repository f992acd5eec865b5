import { type ComponentType, use, useEffect, useState } from 'react';
import { type Checker, type Extension, Extensions } from '../extensions.js';

interface AddedCheck {
  readonly Verdict?: ComponentType<{ readonly pins: string }> | undefined;
  readonly error?: unknown;
}

let loading: Promise<(Checker | undefined)[]> | undefined;

/** With the page, since the server may be gone by the time of a file. One that does not load is done without. */
function loadCheckers(extensions: readonly Extension[]): Promise<(Checker | undefined)[]> {
  loading ??= Promise.all(extensions.map(({ checker }) => checker?.().catch(() => undefined)));
  return loading;
}

async function ask(checkers: readonly (Checker | undefined)[], files: readonly File[]): Promise<AddedCheck> {
  const verdicts = await Promise.all(checkers.map((checker) => checker?.(files)));
  return { Verdict: verdicts.find(Boolean) };
}

/** Whether an extension takes these files. Undefined until that is known. */
export function useAddedCheck(files: readonly File[]): AddedCheck | undefined {
  const checkers = use(loadCheckers(use(Extensions)));
  const [answer, setAnswer] = useState<{ to: readonly File[]; check: AddedCheck }>();
  useEffect(() => {
    if (files.length === 0) return undefined;
    let isWanted = true;
    void ask(checkers, files)
      .catch((error) => ({ error }))
      .then((check) => isWanted && setAnswer({ to: files, check }));
    return () => {
      isWanted = false;
    };
  }, [checkers, files]);
  if (files.length === 0) return {};
  return answer?.to === files ? answer.check : undefined;
}
