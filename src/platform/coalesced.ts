/** Calls that come during a read lead to one more, after it. */
export function coalesced(read: () => unknown): () => void {
  let last: Promise<unknown> = Promise.resolve();
  let isOwed = false;
  const begin = (): unknown => {
    isOwed = false;
    return read();
  };
  return () => {
    if (!isOwed) last = last.then(begin, begin);
    isOwed = true;
  };
}
