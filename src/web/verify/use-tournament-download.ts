import { useEffect, useState } from 'react';
import { IS_SINGLE_FILE } from '../offline/is-single-file.js';
import { isDownload } from '../tournaments/verdict.js';

interface Search {
  readonly download?: File | undefined;
  readonly error?: unknown;
}

async function search(files: readonly File[]): Promise<Search> {
  if (IS_SINGLE_FILE) return {};
  for (const file of files) if (await isDownload(file)) return { download: file };
  return {};
}

/** Looks for a tournament's download among the files. Undefined until the answer is known. */
export function useTournamentDownload(files: readonly File[]): Search | undefined {
  const [answer, setAnswer] = useState<{ to: readonly File[]; found: Search }>();
  useEffect(() => {
    let isWanted = true;
    void search(files)
      .catch((error) => ({ error }))
      .then((found) => isWanted && setAnswer({ to: files, found }));
    return () => {
      isWanted = false;
    };
  }, [files]);
  if (files.length === 0) return {};
  return answer?.to === files ? answer.found : undefined;
}
