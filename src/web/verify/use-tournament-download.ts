import { IS_SINGLE_FILE } from '../offline/is-single-file.js';
import { isDownload } from '../tournaments/verdict.js';
import { type Outcome, useOutcome } from '../ui/use-outcome.js';

async function search(files: readonly File[]): Promise<{ download?: File }> {
  if (IS_SINGLE_FILE) return {};
  for (const file of files) if (await isDownload(file)) return { download: file };
  return {};
}

/** Looks for a tournament's download among the files. Undefined until the answer is known. */
export function useTournamentDownload(files: readonly File[]): Outcome<{ download: File }> | undefined {
  const outcome = useOutcome(files, search);
  return files.length === 0 ? {} : outcome;
}
