import type { ReactNode } from 'react';
import useSWR from 'swr';
import { useLocation } from 'wouter';
import { useText } from '../i18n.js';
import { matchPath } from '../online/links.js';
import { newsText } from '../online/news/text.js';
import { type HeldSeat, heldSeats, preferSeat, summaryAt } from '../online/seats.js';
import { Call } from '../ui/call.js';
import { KEEP_FRESH } from './refresh.js';

/** An invitation lasts a week at most, so older seats are not asked about. */
const LONGEST_WAIT_MS = 7 * 24 * 3600 * 1000;

async function findGuest(shownPath: string): Promise<{ held: HeldSeat; name: string } | null> {
  for (const held of await heldSeats()) {
    const isAway = held.awaitsOpponent && matchPath(held.id) !== shownPath;
    const match = isAway && Date.now() - held.takenAt < LONGEST_WAIT_MS ? await summaryAt(held) : undefined;
    if (match?.state === 'playing' && match.black) return { held, name: match.black.name };
  }
  return null;
}

/** Calls a host who has gone to another page, or another tab, back to the guest who has come. */
export function HostCall(): ReactNode {
  const t = useText(newsText);
  const [path] = useLocation();
  const { data: guest } = useSWR(['guest', path], () => findGuest(path), {
    ...KEEP_FRESH,
    refreshWhenHidden: true,
  });
  if (!guest) return null;
  const { held, name } = guest;
  return (
    <Call
      news={t('hasCome', { name })}
      href={matchPath(held.id)}
      action={t('goToTable')}
      onFollow={() => preferSeat(held)}
    />
  );
}
