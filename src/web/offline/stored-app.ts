import { useEffect, useRef } from 'react';
import { useLocation } from 'wouter';
import { create } from 'zustand';

interface StoredApp {
  /** The service worker has the whole app, which therefore opens with no network. */
  readonly isStored: boolean;
  /** It has a newer version than the one in this tab. */
  readonly isOutdated: boolean;
}

export const useStoredApp = create<StoredApp>(() => ({ isStored: false, isOutdated: false }));

/** Browsers offer service workers only over HTTPS and on localhost. Elsewhere the app does without. */
export async function storeApp(): Promise<void> {
  if (!import.meta.env.PROD || !('serviceWorker' in navigator)) return;
  const { serviceWorker } = navigator;
  useStoredApp.setState({ isStored: serviceWorker.controller !== null });
  serviceWorker.addEventListener('controllerchange', () =>
    useStoredApp.setState(({ isStored }) => ({ isStored: true, isOutdated: isStored })),
  );
  // Both calls fail when there is no network, which is no fault here.
  const registration = await serviceWorker.register('/service-worker.js').catch(() => undefined);
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) registration?.update().catch(() => undefined);
  });
}

/** Moves to a newer version when the player goes to another page, and so never under a game. */
export function useUpdateBetweenPages(): void {
  const [path] = useLocation();
  const shown = useRef(path);
  useEffect(() => {
    if (shown.current !== path && useStoredApp.getState().isOutdated) location.reload();
    shown.current = path;
  }, [path]);
}
