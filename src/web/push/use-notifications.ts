import { useEffect } from 'react';
import { useLocation } from 'wouter';
import { useMe } from '../accounts/session.js';
import { useLanguage } from '../i18n.js';
import { useIsHidden } from '../ui/use-is-hidden.js';
import { CAN_NOTIFY, renewSubscription } from './subscription.js';

async function withdraw(tag: string): Promise<void> {
  const worker = await navigator.serviceWorker.getRegistration();
  for (const shown of (await worker?.getNotifications({ tag })) ?? []) shown.close();
}

/** Renews the subscription, if there is one, and takes away the notifications of the page that is in sight. It asks nothing. */
export function useNotifications(): void {
  const [path] = useLocation();
  const [language, member, isHidden] = [useLanguage(), useMe()?.number, useIsHidden()];
  // biome-ignore lint/correctness/useExhaustiveDependencies: the server is told of each of these, and a failure is tried again on return
  useEffect(() => void renewSubscription(), [language, member, isHidden]);
  useEffect(() => {
    if (CAN_NOTIFY && !isHidden) withdraw(path).catch(() => {});
  }, [path, isHidden]);
}
