import type { Report } from '../../verify/index.js';
import { verifyAside } from '../report/verify-aside.js';
import { type Outcome, useOutcome } from '../ui/use-outcome.js';
import { readFiles } from './read-files.js';

/** Waits out a burst of typing. */
const SETTLE_MS = 250;

export interface Submission {
  readonly files: readonly File[];
  readonly password: string;
  readonly pins: string;
}

async function check(
  { files, password, pins }: Submission,
  signal: AbortSignal,
): Promise<{ report?: Report }> {
  if (files.length === 0) return {};
  await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  signal.throwIfAborted();
  return { report: await verifyAside({ files: await readFiles(files), password }, pins, signal) };
}

export function useVerification(submission: Submission): Outcome<{ report: Report }> | undefined {
  const outcome = useOutcome(submission, check);
  return submission.files.length === 0 ? undefined : outcome;
}
