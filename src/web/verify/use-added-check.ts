import { type ComponentType, use, useEffect, useState } from 'react';
import { type Checker, Extensions } from '../extensions.js';

interface AddedCheck {
  readonly Verdict?: ComponentType<{ readonly pins: string }> | undefined;
  readonly error?: unknown;
}

async function ask(checkers: readonly Checker[], file: File): Promise<AddedCheck> {
  const verdicts = await Promise.all(checkers.map((checker) => checker(file)));
  return { Verdict: verdicts.find(Boolean) };
}

/** Whether an extension takes these files. Undefined until that is known. */
export function useAddedCheck(files: readonly File[]): AddedCheck | undefined {
  const extensions = use(Extensions);
  const [answer, setAnswer] = useState<{ to: File; check: AddedCheck }>();
  const file = files.length === 1 ? files[0] : undefined;
  useEffect(() => {
    if (!file) return undefined;
    let isWanted = true;
    void ask(
      extensions.flatMap(({ checker }) => checker ?? []),
      file,
    )
      .catch((error) => ({ error }))
      .then((check) => isWanted && setAnswer({ to: file, check }));
    return () => {
      isWanted = false;
    };
  }, [extensions, file]);
  if (!file) return {};
  return answer?.to === file ? answer.check : undefined;
}
