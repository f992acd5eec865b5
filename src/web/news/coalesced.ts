/**
 * Calls that come during a read lead to one more, after it. SWR drops an answer that a later read has overtaken,
 * so a page that heard news faster than a busy server answered would otherwise never change.
 */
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
