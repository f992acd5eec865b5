import { LoaderCircle } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Link, useLocation } from 'wouter';
import type { Wish } from '../../api/matchmaking.js';
import { opponentOf } from '../../game/rules/index.js';
import { FairgammonError, isRetryable } from '../../sdk/error.js';
import { seekGame } from '../../sdk/matchmaking.js';
import { useText } from '../i18n.js';
import { useLive } from '../news/use-live.js';
import { matchPath, SERVER } from '../online/links.js';
import { useAppointment } from '../pairing/use-appointment.js';
import { useGoToTable } from '../pairing/use-go-to-table.js';
import { usePreferences } from '../preferences.js';
import { useCallsFor } from '../push/subscription.js';
import { useWakeLock } from '../table/use-wake-lock.js';
import { Call } from '../ui/call.js';
import {
  endSearch,
  guestToken,
  keepForReturn,
  MOVED_ELSEWHERE,
  NO_SEARCH,
  seekInThisTab,
  useSearch,
} from './search.js';
import { matchmakingText } from './text.js';

/** The wishes that the server has heard. To ask for one again only goes on with it. */
const heard = new WeakSet<Wish>();

async function seek(wish: Wish): Promise<null> {
  const update: typeof useSearch.setState = (news) =>
    useSearch.getState().wish === wish && useSearch.setState(news);
  try {
    const { name } = usePreferences.getState();
    const asked = { ...wish, name, token: guestToken(), isRepeat: heard.has(wish) };
    update({ found: await seekGame({ server: SERVER }, asked), error: undefined });
    heard.add(wish);
    return null;
  } catch (error) {
    if (error instanceof FairgammonError && error.code === 'not-now') update(MOVED_ELSEWHERE);
    else update(isRetryable(error) ? { error } : { ...NO_SEARCH, error });
    throw error;
  }
}

/** Keeps the player in the queue, whatever page they are on, and takes the search up again if an opponent backs out. */
export default function SearchCall({ wish }: { wish: Wish }): ReactNode {
  const t = useText(matchmakingText);
  const [path] = useLocation();
  const { found, isSeated } = useSearch();
  useLive(!found && ['queue', wish], () => seek(wish), [{ topic: 'queue', token: guestToken() }]);
  const { data: offer, error } = useAppointment(found, isSeated);
  useGoToTable(isSeated && !offer?.result ? offer : undefined, found?.token ?? '', endSearch);
  useWakeLock(true);
  useCallsFor(guestToken());
  useEffect(() => keepForReturn(wish), [wish]);
  useEffect(seekInThisTab, []);

  // The seat at an open table is simply given up when its time runs out.
  const hasLostSeat = error?.code === 'wrong-token' || error?.code === 'not-found';
  useEffect(() => {
    if (!offer && hasLostSeat) useSearch.setState({ ...NO_SEARCH, setback: { why: 'offerGone' } });
    if (!offer || !(offer.result || hasLostSeat)) return;
    const { name } = offer[opponentOf(offer.seat)];
    // One who has walked away would otherwise keep one opponent after another waiting.
    if (!isSeated && (hasLostSeat || offer.result?.reason === 'no-show'))
      useSearch.setState({ ...NO_SEARCH, setback: { why: 'youMissed', name } });
    // The match has been played, in another tab or on another device.
    else if (offer.result?.winner) endSearch();
    else
      useSearch.setState({
        ...NO_SEARCH,
        wish,
        setback: offer.match ? undefined : { why: 'opponentLeft', name },
      });
  }, [offer, hasLostSeat, isSeated, wish]);

  if (path === '/play') return null;
  if (offer?.match && path === matchPath(offer.match)) return null;
  if (found && !isSeated)
    return <Call news={t(offer?.match ? 'stillPlaying' : 'found')} href="/play" action={t('look')} />;
  return (
    <Link href="/play" className="button quiet icon" aria-label={t('searching')} title={t('searching')}>
      <LoaderCircle className="spinner" />
    </Link>
  );
}
