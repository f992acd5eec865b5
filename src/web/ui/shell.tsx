import './shell.css';
import { Settings } from 'lucide-react';
import { type ReactNode, Suspense, useEffect, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { useText } from '../i18n.js';
import logo from '../icon.svg';
import { IconButton } from './icon-button.js';
import { Loading } from './notice.js';
import { SettingsDialog } from './settings-dialog.js';
import { uiText } from './text.js';

interface ShellProps {
  readonly navigation: ReactNode;
  /** More for the Settings dialog. */
  readonly settings?: ReactNode;
  readonly children: ReactNode;
}

export function Shell({ navigation, settings, children }: ShellProps): ReactNode {
  const t = useText(uiText);
  const [showsSettings, setShowsSettings] = useState(false);
  return (
    <>
      <header className="masthead">
        <Link href="/" className="wordmark" aria-label="Fairgammon">
          <img src={logo} alt="" />
          <span>Fairgammon</span>
        </Link>
        <nav>{navigation}</nav>
        <IconButton icon={Settings} label={t('settings')} onClick={() => setShowsSettings(true)} />
      </header>
      <main>
        <Suspense fallback={<Loading />}>{children}</Suspense>
      </main>
      {showsSettings && <SettingsDialog onClose={() => setShowsSettings(false)}>{settings}</SettingsDialog>}
    </>
  );
}

export function NavLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  const [location] = useLocation();
  return (
    <Link href={href} aria-current={location === href ? 'page' : undefined}>
      {children}
    </Link>
  );
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Fairgammon`;
  }, [title]);
}
