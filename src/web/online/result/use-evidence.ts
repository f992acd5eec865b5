import { createStore, get, set } from 'idb-keyval';
import { useEffect, useState } from 'react';
import useSWRImmutable from 'swr/immutable';
import { sha256Hex } from '../../../game/dice/index.js';
import { INPUT_LIMITS, type InputFile, type Report } from '../../../verify/index.js';
import { usePreferences } from '../../preferences.js';
import { useHoldBackground } from '../../progress/quiet.js';
import { prepareVerifier, verifyAside } from '../../report/verify-aside.js';
import type { EvidenceFile, EvidenceSource } from './evidence.js';

/** The receipts of a player's other devices, as the files that they were given as, by match. */
const addedReceipts = createStore('fairgammon-added-receipts', 'files');

export interface Evidence {
  readonly files: readonly EvidenceFile[] | undefined;
  readonly added: readonly InputFile[];
  readonly report: Report | undefined;
  readonly error: unknown;
  /** False for a file that is no receipt. Rejects if it is of another match, or cannot be read. */
  addReceipt(file: File): Promise<boolean>;
  removeAdded(): Promise<void>;
}

/** The files of a match, and the verdict on them. Callers share one run. */
export function useEvidence({ key, id, password, gather }: EvidenceSource): Evidence {
  const pins = usePreferences(({ pinnedKeys }) => pinnedKeys);
  const [askedKey, setAskedKey] = useState(key);
  const { data: gathered, error } = useSWRImmutable(['evidence', askedKey], gather, {
    compare: Object.is,
    keepPreviousData: true,
  });
  const files = gathered?.files;
  const { data: added, mutate } = useSWRImmutable(
    ['added receipts', id],
    async () => (await get<InputFile[]>(id, addedReceipts)) ?? [],
    { compare: Object.is },
  );
  const verifyWith = (others: readonly InputFile[]): Promise<Report> => {
    const own = files?.filter(({ kind }) => kind !== 'mat') ?? [];
    return verifyAside({ files: [...own, ...others], password: password ?? undefined }, pins);
  };
  const verified = useSWRImmutable(
    gathered && added && ['verdict', gathered.key, pins, added.map(({ bytes }) => sha256Hex(bytes))],
    () => verifyWith(added ?? []),
    { compare: Object.is, shouldRetryOnError: false, keepPreviousData: true },
  );
  const isAwaited = !verified.data && !verified.error && !error;
  // Newer files wait for the first verdict, which would otherwise be thrown away half made.
  if (key !== askedKey && !isAwaited) setAskedKey(key);
  // The review of this very match would start now, and take half of a phone's time.
  useHoldBackground(isAwaited);
  useEffect(() => (isAwaited ? prepareVerifier() : undefined), [isAwaited]);
  const keep = async (receipts: InputFile[]): Promise<void> => {
    await set(id, receipts, addedReceipts);
    await mutate();
  };

  return {
    files,
    added: added ?? [],
    report: verified.error ? undefined : verified.data,
    error: error ?? verified.error,
    async addReceipt(file) {
      // One byte too many is enough for the verifier to name the limit.
      const bytes = new Uint8Array(await file.slice(0, INPUT_LIMITS.fileBytes + 1).arrayBuffer());
      // Every device of a seat gives its receipt the same name.
      const name = `${file.name} (${(added?.length ?? 0) + 2})`;
      const receipts = [...(added ?? []), { name, bytes }];
      const { files: read } = await verifyWith(receipts);
      const isReceipt = read.some((other) => other.name.startsWith(name) && other.kind === 'receipt');
      if (isReceipt) await keep(receipts);
      return isReceipt;
    },
    removeAdded: () => keep([]),
  };
}
