import type { PushMessage } from '../../api/push.js';

/** A page has one notification at a time. Gives its tag, which is the page's path. */
export async function showCall(
  worker: ServiceWorkerRegistration,
  { title, body, path }: PushMessage,
  silent = false,
): Promise<string> {
  const { pathname: tag } = new URL(path, location.origin);
  // One that only took the place of another would make no sound.
  for (const shown of await worker.getNotifications({ tag })) shown.close();
  await worker.showNotification(title, { body, tag, silent, icon: '/icons/192.png', data: path });
  return tag;
}
