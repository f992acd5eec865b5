import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { ONLINE_SCHEMES } from '../../game/dice/scheme.js';
import type { Site } from '../../game/protocol/index.js';
import { getJson } from './get-json.js';
import { lenientStorage } from './lenient-storage.js';

/** What this server offers. It is remembered, because some of it is wanted most where there is no network. */
export const useSite = create<Site>()(
  persist(
    (): Site => ({
      name: document.querySelector<HTMLMetaElement>('meta[name=application-name]')?.content ?? 'Fairgammon',
      schemes: [...ONLINE_SCHEMES],
      supportAddress: null,
      matchCreation: 'anyone',
      members: false,
      needsInvitation: false,
      pages: ['privacy'],
      takesPasswords: true,
    }),
    { name: 'fairgammon-site', version: 1, storage: lenientStorage() },
  ),
);

/** With no answer from the server, what is remembered stands. */
export async function loadSite(): Promise<void> {
  const site = await getJson<Site>('/site').catch(() => undefined);
  if (site) useSite.setState(site);
}

/** Whether a member is signed in. They sit under their own name, which the preferences then hold. */
export const useIsMember = create(() => false);

/** False where only members or a host application make matches, so that no button leads to a refusal. */
export function useMayCreateMatches(): boolean {
  const isMember = useIsMember();
  return useSite(
    ({ matchCreation }) => matchCreation === 'anyone' || (matchCreation === 'members' && isMember),
  );
}
