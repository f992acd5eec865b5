import { lazy, type ReactNode, Suspense } from 'react';
import { useBotSeats } from './bot-seats.js';

const LocalBot = lazy(() => import('./local-bot.js'));

/** Seats the bot, if the match is one that this browser opened against it. */
export function BotSeat({ id, playerToken }: { id: string; playerToken: string }): ReactNode {
  const token = useBotSeats((seats) => seats[playerToken]);
  if (typeof token !== 'string') return null;
  return (
    <Suspense>
      <LocalBot id={id} token={token} />
    </Suspense>
  );
}
