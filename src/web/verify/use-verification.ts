import { useEffect, useState } from 'react';
import type { Report } from '../../verify/index.js';
import { verifyAside } from '../report/verify-aside.js';
import { readFiles } from './read-files.js';

/** Waits out a burst of typing. */
const SETTLE_MS = 250;

export interface Submission {
  readonly files: readonly File[];
  readonly password: string;
  readonly pins: string;
}

export interface Verification {
  readonly report?: Report;
  readonly error?: unknown;
}

async function check({ files, password, pins }: Submission, signal: AbortSignal): Promise<Verification> {
  try {
    return {
      report: await verifyAside({ files: await readFiles(files), password }, pins, signal),
    };
  } catch (error) {
    return { error };
  }
}

/** Undefined until there is an answer for exactly this submission: an old verdict never stands beside new files. */
export function useVerification(submission: Submission): Verification | undefined {
  const [answer, setAnswer] = useState<{ to: Submission; verification: Verification }>();
  useEffect(() => {
    if (submission.files.length === 0) return undefined;
    const unwanted = new AbortController();
    const timer = setTimeout(async () => {
      const verification = await check(submission, unwanted.signal);
      if (!unwanted.signal.aborted) setAnswer({ to: submission, verification });
    }, SETTLE_MS);
    return () => {
      unwanted.abort();
      clearTimeout(timer);
    };
  }, [submission]);
  return answer?.to === submission ? answer.verification : undefined;
}
