import { useEffect, useState } from 'react';
import type { PackedMatch } from '../../api/progress.js';
import type { ReviewProgress } from '../../engine/review/review.js';
import type { Transcript } from '../../engine/review/transcript.js';
import type { Seat } from '../../game/rules/index.js';
import { seatOf } from './history.js';
import { passingMatch } from './keep.js';
import { type Owner, useOwner } from './owner.js';
import { unpack } from './packed-match.js';
import { useHoldBackground } from './quiet.js';
import { review } from './reviewing.js';
import { keepReview, reviewOf } from './store.js';
import { useEntry } from './use-store.js';

export type KeptReview =
  | { readonly state: 'loading' }
  | { readonly state: 'missing' }
  | {
      readonly state: 'found';
      readonly match: Transcript;
      /** The user's, if they played in it. */
      readonly seat: Seat | null;
      /** It is shown, but the browser refused to store it. */
      readonly wasRefused: boolean;
      /** It is complete when `done` equals `total`. */
      readonly progress: ReviewProgress;
      readonly failure: Error | undefined;
    };

interface Work {
  readonly key: string;
  readonly match?: Transcript;
  readonly progress?: ReviewProgress;
  readonly failure?: Error;
}

async function work(
  owner: Owner,
  id: string,
  packed: PackedMatch,
  signal: AbortSignal,
  show: (work: Omit<Work, 'key'>) => void,
): Promise<void> {
  const match = unpack(packed);
  const kept = await reviewOf(owner, id).catch(() => undefined);
  if (kept) return show({ match, progress: { review: kept, done: 1, total: 1 } });
  const pr = { white: null, black: null };
  show({ match, progress: { review: { ...match, pr, games: [] }, done: 0, total: 1 } });
  const whole = await review(packed, signal, (progress) => show({ progress }));
  // Without room for it, it is only made again the next time.
  await keepReview(owner, id, packed, whole).catch(() => {});
}

/** A match and its review. One that is still to be made goes before all others, and fills in as the engine works. */
export function useKeptReview(id: string): KeptReview {
  const owner = useOwner();
  const { value: entry, isLoading } = useEntry(id);
  const found = entry?.kept
    ? { ...entry.kept, seat: seatOf(entry.kept), wasRefused: false }
    : isLoading
      ? undefined
      : passingMatch(id);
  const key = found ? JSON.stringify([owner, found.match]) : '';
  const [latest, setLatest] = useState<Work>();
  useEffect(() => {
    if (!key) return undefined;
    const life = new AbortController();
    const show = (news: Omit<Work, 'key'>): void => {
      if (!life.signal.aborted) setLatest((last) => ({ ...(last?.key === key && last), ...news, key }));
    };
    const [whose, packed]: [Owner, PackedMatch] = JSON.parse(key);
    work(whose, id, packed, life.signal, show).catch((failure) => show({ failure }));
    return () => life.abort();
  }, [id, key]);
  const { match, progress, failure } = latest?.key === key ? latest : ({} as Partial<Work>);
  useHoldBackground(progress !== undefined && progress.done < progress.total && !failure);

  if (found && match && progress)
    return { state: 'found', match, seat: found.seat, wasRefused: found.wasRefused, progress, failure };
  return { state: isLoading || (found && !failure) ? 'loading' : 'missing' };
}
