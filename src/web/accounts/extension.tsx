import { CircleUser, LogIn } from 'lucide-react';
import { lazy, type ReactNode, useEffect } from 'react';
import { Link } from 'wouter';
import type { Extension } from '../extensions.js';
import { useText } from '../i18n.js';
import { useSite } from '../ui/site.js';
import { headerText } from './header-text.js';
import { askSession, useMe } from './session.js';

const OtherDevices = lazy(() => import('./other-devices.js'));

function AccountLink(): ReactNode {
  const t = useText(headerText);
  const [isOffered, me] = [useSite(({ members }) => members), useMe()];
  useEffect(() => void askSession(), []);
  const label = t(me ? 'account' : 'signIn');
  return (
    isOffered && (
      <Link href="/account" className="button quiet icon" aria-label={label} title={label}>
        {me ? <CircleUser /> : <LogIn />}
      </Link>
    )
  );
}

export const memberPages: Extension = {
  pages: {
    '/account': lazy(() => import('./account-page.js')),
    '/u/:number': lazy(() => import('./profile-page.js')),
  },
  slots: { header: AccountLink, lists: () => useMe() && <OtherDevices /> },
};
