import useSWR from 'swr';

// Over plain HTTP there is no `navigator.storage`, and so no promise to be had.

/** Unless it has promised not to, a browser may clear a site's storage: Safari does after seven idle days. */
export function askToKeepStorage(): void {
  void navigator.storage?.persist();
}

export function useMayBeCleared(): boolean {
  return useSWR('may be cleared', async () => !(await navigator.storage?.persisted())).data ?? false;
}
