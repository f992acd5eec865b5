// The service worker's part: it shows a push, and opens the page of a notification that is tapped.
import type { PushMessage } from '../../api/push.js';
import { showCall } from './show-call.js';

interface Tab {
  readonly url: string;
  readonly focused: boolean;
  focus(): Promise<Tab>;
  navigate(url: string): Promise<unknown>;
}

interface Events {
  push: { readonly data: { json(): PushMessage } };
  notificationclick: { readonly notification: Notification };
}

declare const self: {
  readonly registration: ServiceWorkerRegistration;
  readonly clients: { matchAll(): Promise<Tab[]>; openWindow(url: string): Promise<unknown> };
  addEventListener<Type extends keyof Events>(
    type: Type,
    listener: (event: Events[Type] & { waitUntil(work: Promise<unknown>): void }) => void,
  ): void;
};

async function tabsAt(path: string): Promise<Tab[]> {
  const { pathname } = new URL(path, location.origin);
  return (await self.clients.matchAll()).filter(({ url }) => new URL(url).pathname === pathname);
}

/** Safari ends a subscription whose pushes show nothing. So even one for the page in sight is shown, if only for a moment. */
async function receive(message: PushMessage): Promise<void> {
  const isInSight = (await tabsAt(message.path)).some(({ focused }) => focused);
  const tag = await showCall(self.registration, message, isInSight);
  if (isInSight) for (const shown of await self.registration.getNotifications({ tag })) shown.close();
}

/** It leaves other tabs alone, since a match may be going on in one. */
async function open(path: string): Promise<void> {
  const [tab] = await tabsAt(path);
  if (!tab) return void (await self.clients.openWindow(path));
  await tab.focus();
  // A query tells the page to do something, such as to take a search up again.
  if (path.includes('?')) await tab.navigate(path);
}

export function handleNotifications(): void {
  self.addEventListener('push', (event) => event.waitUntil(receive(event.data.json())));
  self.addEventListener('notificationclick', (event) => {
    event.notification.close();
    event.waitUntil(open(event.notification.data));
  });
}
