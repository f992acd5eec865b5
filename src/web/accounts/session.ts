import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Me } from '../../api/accounts.js';
import { setPreferences } from '../preferences.js';
import { getJson } from '../ui/get-json.js';
import { lenientStorage } from '../ui/lenient-storage.js';
import { useIsMember } from '../ui/site.js';

/** Remembered, so that no page shows a member as a guest while the server is asked. The cookie is what counts. */
export const useSession = create<{ me: Me | null }>()(
  persist((): { me: Me | null } => ({ me: null }), {
    name: 'fairgammon-member',
    version: 1,
    storage: lenientStorage(),
  }),
);

export function useMe(): Me | null {
  return useSession(({ me }) => me);
}

export function setMe(me: Me | null): void {
  useSession.setState({ me });
  useIsMember.setState(me !== null, true);
  if (me) setPreferences({ name: me.name });
}

/** Says whether the page has shown a member who is no longer signed in. */
export async function askSession(): Promise<boolean> {
  setMe(useSession.getState().me);
  const session = await getJson<{ me: Me | null }>('/session').catch((error) =>
    error.code === 'not-found' ? { me: null } : undefined,
  );
  const hasEnded = session?.me === null && useSession.getState().me !== null;
  if (session) setMe(session.me);
  return hasEnded;
}

export function profilePath(member: number): string {
  return `/u/${member}`;
}
