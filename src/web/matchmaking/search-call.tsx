import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import useSWR from 'swr';
import { Link, useLocation } from 'wouter';
import { ASK_EVERY_MS } from '../../api/matchmaking.js';
import { useText } from '../i18n.js';
import { Call } from '../ui/call.js';
import { callText } from './call-text.js';
import { askPool, useSearch, type Wish } from './search.js';

/** Keeps the player in the pool, whatever page they are on. */
export default function SearchCall({ wish }: { wish: Wish }): ReactNode {
  const t = useText(callText);
  const [path] = useLocation();
  const found = useSearch((search) => search.found);
  useSWR(['pool', wish], () => askPool(wish), {
    refreshInterval: ASK_EVERY_MS,
    refreshWhenHidden: true,
    dedupingInterval: 0,
  });
  if (path === '/play') return null;
  if (found) return <Call news={t('found')} href="/play" action={t('look')} />;
  return (
    <Link href="/play" className="button quiet icon" aria-label={t('searching')} title={t('searching')}>
      <LoaderCircle className="spinner" />
    </Link>
  );
}
