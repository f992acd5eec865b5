// Only at sign-up: on a shared computer, the guest's matches need not be those of whoever signs in next.
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { MEMBER_LIMITS } from '../../api/accounts.js';
import { heldSeats } from '../online/seats.js';
import { sendJson } from '../ui/get-json.js';
import { lenientStorage } from '../ui/lenient-storage.js';

interface Owed {
  readonly member: number;
  readonly signedUpAt: number;
}

/** Stored, since the page may be closed before the server has taken every seat. */
const useAdoption = create<{ owed: Owed | null }>()(
  persist((): { owed: Owed | null } => ({ owed: null }), {
    name: 'fairgammon-adoption',
    version: 1,
    storage: lenientStorage(),
  }),
);

/** Makes the seats that this browser has held as a guest those of a new member. */
export function adoptHeldSeats(member: number): Promise<void> {
  useAdoption.setState({ owed: { member, signedUpAt: Date.now() } });
  return finishAdoption(member);
}

/** Does nothing unless this member's adoption was cut off. */
export async function finishAdoption(member: number): Promise<void> {
  const { owed } = useAdoption.getState();
  if (owed?.member !== member) return;
  const seats = (await heldSeats())
    .filter(({ takenAt }) => takenAt <= owed.signedUpAt)
    .map(({ id, token }) => ({ id, token }));
  while (seats.length > 0)
    await sendJson('POST /me/matches', { seats: seats.splice(0, MEMBER_LIMITS.adoptedAtOnce) });
  useAdoption.setState({ owed: null });
}
