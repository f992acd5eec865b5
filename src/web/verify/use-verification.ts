import { useEffect, useState } from 'react';
import { INPUT_LIMITS, InputError, type InputFile, type Report } from '../../verify/index.js';
import { verifyAside } from '../report/verify-aside.js';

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

function tooLarge(file: string, limitBytes: number): InputError {
  return new InputError('too-large', { file, limit: `${limitBytes / 2 ** 20} MiB` });
}

/** Sizes are judged before anything is read, so that a film dropped by mistake costs no memory. */
async function read(files: readonly File[]): Promise<InputFile[]> {
  let total = 0;
  for (const { name, size } of files) {
    total += size;
    if (size > INPUT_LIMITS.fileBytes) throw tooLarge(name, INPUT_LIMITS.fileBytes);
    if (total > INPUT_LIMITS.totalBytes) throw tooLarge(name, INPUT_LIMITS.totalBytes);
  }
  const readOne = async (file: File): Promise<InputFile> => {
    const buffer = await file.arrayBuffer().catch(() => {
      throw new InputError('malformed', {
        file: file.name,
        cause: 'it is a folder, or has changed since it was added',
      });
    });
    return { name: file.name, bytes: new Uint8Array(buffer) };
  };
  return Promise.all(files.map(readOne));
}

async function check({ files, password, pins }: Submission, signal: AbortSignal): Promise<Verification> {
  try {
    return {
      report: await verifyAside({ files: await read(files), password }, pins, signal),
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
