import { useEffect } from 'react';
import { create } from 'zustand';
import { useSite } from './site.js';

const useTitleParts = create<{ page?: string; calls: readonly string[] }>(() => ({ calls: [] }));

function writeTitle(): void {
  const { page, calls } = useTitleParts.getState();
  document.title = [calls.at(-1), page, useSite.getState().name].filter(Boolean).join(' · ');
}
useTitleParts.subscribe(writeTitle);
useSite.subscribe(writeTitle);

/** Names the browser's tab after the page. */
export function useTitle(page: string): void {
  useEffect(() => useTitleParts.setState({ page }), [page]);
}

/** Calls the player back from another tab: for as long as there is a call, the title begins with it. */
export function useCall(call: string | undefined): void {
  useEffect(() => {
    if (!call) return undefined;
    useTitleParts.setState(({ calls }) => ({ calls: [...calls, call] }));
    return () => useTitleParts.setState(({ calls }) => ({ calls: calls.toSpliced(calls.indexOf(call), 1) }));
  }, [call]);
}
