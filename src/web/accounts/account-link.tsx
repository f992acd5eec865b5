import { CircleUser, LogOut } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { Link } from 'wouter';
import { useText } from '../i18n.js';
import { endSearch } from '../matchmaking/search.js';
import { useNews } from '../news/use-live.js';
import { useSite } from '../ui/site.js';
import { Toast } from '../ui/toast.js';
import { headerText } from './header-text.js';
import { askSession, useMe } from './session.js';

/** It is on every page, so it is also what keeps the page's idea of the session true. */
export function AccountLink(): ReactNode {
  const t = useText(headerText);
  const [isOffered, me] = [useSite(({ members }) => members), useMe()];
  const [hasEnded, setHasEnded] = useState(false);
  const check = async (): Promise<void> => {
    if (!(await askSession())) return;
    // A member's search must not go on as a guest's.
    endSearch();
    setHasEnded(true);
  };
  const checkFirst = useEffectEvent(check);
  useEffect(() => void checkFirst(), []);
  useNews(me ? ['me'] : [], check);
  if (me && hasEnded) setHasEnded(false);
  return (
    isOffered && (
      <>
        {me ? (
          <Link href="/account" className="button quiet icon" aria-label={t('account')} title={t('account')}>
            <CircleUser />
          </Link>
        ) : (
          <Link href="/account" className="button compact">
            {t('signIn')}
          </Link>
        )}
        {hasEnded && (
          <Toast icon={LogOut} tone="warn" onClose={() => setHasEnded(false)}>
            <p>{t('ended')}</p>
          </Toast>
        )}
      </>
    )
  );
}
