import { usePreferences } from '../preferences.js';

/** A new notification takes the place of the one before. */
const TAG = 'fairgammon';

/** Tells a player who is looking elsewhere, if they have asked for that. */
export async function notify(text: string): Promise<void> {
  if (!document.hidden || !usePreferences.getState().notifications) return;
  if (globalThis.Notification?.permission !== 'granted') return;
  // Phones show only the notifications of a service worker, which also brings the tab back on a tap.
  const worker = await navigator.serviceWorker?.getRegistration().catch(() => undefined);
  if (!worker?.active) return;
  await withdraw(worker);
  await worker.showNotification(text, { tag: TAG, icon: '/icons/192.png', data: location.pathname });
  document.addEventListener('visibilitychange', () => withdraw(worker), { once: true });
}

async function withdraw(worker: ServiceWorkerRegistration): Promise<void> {
  for (const shown of await worker.getNotifications({ tag: TAG })) shown.close();
}
