import { create } from 'zustand';
import { useSession } from '../accounts/session.js';

/** A member's number, or `GUEST`. Each has a store of their own on the device, and sees no other. */
export type Owner = number;
export const GUEST: Owner = 0;

function ownerIn({ me }: { me?: { number: number } | null } = {}): Owner {
  return me?.number ?? GUEST;
}

/** Whoever is at this device now. */
export const useOwner = create<Owner>(() => ownerIn(useSession.getState()));

useSession.subscribe((session) => useOwner.setState(ownerIn(session), true));
// A guest's tab is not otherwise told that somebody has signed in in another.
addEventListener('storage', ({ key, newValue }) => {
  if (key === useSession.persist.getOptions().name)
    useOwner.setState(ownerIn(JSON.parse(newValue ?? '{}').state), true);
});
