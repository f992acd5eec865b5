import type { ReactNode } from 'react';
import { create } from 'zustand';
import { InputError } from '../../verify/input/input-error.js';
import type { Report, VerifyInput } from '../../verify/report/report.js';
import { Loading } from '../ui/notice.js';
import type { Word } from './in-worker.js';
import { pinsIn } from './pins.js';
// Inline, so that a page that has loaded can verify with the server gone.
import VerifyWorker from './verify.worker.ts?worker&inline';

/** How far the latest check has come. */
const useShare = create(() => 0);

let prepared: Worker | undefined;

function dropPrepared(): void {
  prepared?.terminate();
  prepared = undefined;
}

/** Starts the next check's worker while its files are on their way. Gives the function that ends it, if unused. */
export function prepareVerifier(): () => void {
  prepared ??= new VerifyWorker();
  // The check then starts another, and reports the error.
  prepared.onerror = dropPrepared;
  return dropPrepared;
}

/** Verifies in a worker, since a long match has thousands of signatures. */
export function verifyAside(
  input: Pick<VerifyInput, 'files' | 'password'>,
  pins: string,
  signal?: AbortSignal,
): Promise<Report> {
  const worker = prepared ?? new VerifyWorker();
  prepared = undefined;
  return askWorker(worker, input, pins, signal);
}

/** Ends the worker once it has answered. */
export function askWorker<Answer>(
  worker: Worker,
  input: object,
  pins: string,
  signal?: AbortSignal,
): Promise<Answer> {
  useShare.setState(0);
  return new Promise<Answer>((resolve, reject) => {
    signal?.addEventListener('abort', () => reject(signal.reason));
    worker.onerror = ({ message }) => reject(new Error(message ?? 'The verifier could not be loaded.'));
    worker.onmessage = ({ data }: MessageEvent<Word<Answer>>) => {
      if ('share' in data) useShare.setState(data.share);
      else if ('report' in data) resolve(data.report);
      else if ('refusal' in data) reject(new InputError(data.refusal.code, data.refusal.values));
      else reject(new Error(data.crash));
    };
    worker.postMessage({ ...input, pinnedKeys: pinsIn(pins) });
  }).finally(() => worker.terminate());
}

export function Checking({ label }: { label: string }): ReactNode {
  return (
    <Loading>
      {label}
      <progress aria-label={label} value={useShare()} />
    </Loading>
  );
}
