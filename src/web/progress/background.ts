// Loading this file starts the work that needs no page: adopting, collecting, synchronising and reviewing.
import { finishAdoption } from '../accounts/adoption.js';
import { IS_SINGLE_FILE } from '../offline/is-single-file.js';
import { collectMissed } from './collect.js';
import { useOwner } from './owner.js';
import { whenQuiet } from './quiet.js';
import { reviewAll } from './reviewing.js';
import { onChange } from './store.js';
import { forgetSignedOut, synchronise, watchServer } from './sync.js';

const RETRY_MS = 60_000;

/** Gives the function that asks for a run. Runs never overlap, and each waits until no game is in play. */
function chore(work: (owner: number, signal: AbortSignal) => Promise<void>): () => void {
  let isDue = false;
  let latest = Promise.resolve();
  let retry: ReturnType<typeof setTimeout> | undefined;
  const ask = (): void => {
    if (isDue) return;
    isDue = true;
    clearTimeout(retry);
    latest = latest
      .then(() =>
        whenQuiet((signal) => {
          isDue = false;
          return work(useOwner.getState(), signal);
        }),
      )
      .catch(() => {
        retry = setTimeout(ask, RETRY_MS);
      });
  };
  return ask;
}

const collect = chore(collectMissed);
const adopt = chore(finishAdoption);
const review = chore(reviewAll);
const sync = IS_SINGLE_FILE ? () => {} : chore(synchronise);

function begin(): void {
  for (const ask of [collect, review, sync]) ask();
  if (IS_SINGLE_FILE) return;
  adopt();
  watchServer(useOwner.getState(), sync);
  forgetSignedOut().catch(() => {});
}

begin();
useOwner.subscribe(begin);
addEventListener('online', begin);
onChange((change) => {
  if (change !== 'entries') return;
  review();
  sync();
});
