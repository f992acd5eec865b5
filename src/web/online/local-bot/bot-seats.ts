import { create } from 'zustand';
import { persist } from 'zustand/middleware';

/** The bot's token in each match against it, by the player's own. Both tokens carry over to a rematch. */
export const useBotSeats = create<Readonly<Record<string, string>>>()(
  persist(() => ({}), { name: 'fairgammon-bot-seats', version: 1 }),
);

// A tab that wrote its own stale copy would drop a seat that another tab has taken.
addEventListener('storage', ({ key }) => key === 'fairgammon-bot-seats' && useBotSeats.persist.rehydrate());
