import { usePreferences } from '../preferences.js';
import { showCall } from '../push/show-call.js';

/** Tells a player who is looking elsewhere, if they have asked for that. The server calls only a page that is closed. */
export async function notify(title: string): Promise<void> {
  if (!document.hidden || !usePreferences.getState().notifications) return;
  if (globalThis.Notification?.permission !== 'granted') return;
  // Phones show only the notifications of a service worker, which also brings the tab back on a tap.
  const worker = await navigator.serviceWorker?.getRegistration().catch(() => undefined);
  if (worker?.active) await showCall(worker, { title, body: '', path: location.pathname });
}
