import './shell.css';
import { Settings } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react';
import { ErrorBoundary, type FallbackProps } from 'react-error-boundary';
import { Link, useLocation } from 'wouter';
import { IS_FRAMED } from '../framing.js';
import { useText } from '../i18n.js';
import logo from '../icon.svg';
import { IconButton } from './icon-button.js';
import { ErrorNotice, Loading } from './notice.js';
import { useSite } from './site.js';
import { uiText } from './text.js';

const SettingsDialog = lazy(async () => ({ default: (await import('./settings-dialog.js')).SettingsDialog }));

interface ShellProps {
  readonly navigation: ReactNode;
  /** More for the header, beside Settings. */
  readonly tools?: ReactNode;
  /** More for the Settings dialog. */
  readonly settings?: ReactNode;
  readonly footer?: ReactNode;
  readonly children: ReactNode;
}

/** For a part of the app that did not arrive, or a fault. A reload loses nothing. */
function Broken({ error }: FallbackProps): ReactNode {
  const t = useText(uiText);
  return (
    <div className="page narrow">
      <h1>{t('broken')}</h1>
      <ErrorNotice error={error} />
      <p>
        <button type="button" className="button primary" onClick={() => location.reload()}>
          {t('reload')}
        </button>
      </p>
    </div>
  );
}

/** The links stand in a row where there is room, and otherwise unfold from a button. */
function Menu({ children }: { children: ReactNode }): ReactNode {
  const t = useText(uiText);
  const [isOpen, setIsOpen] = useState(false);
  useEffect(() => {
    if (!isOpen) return undefined;
    const closing = new AbortController();
    addEventListener('click', () => setIsOpen(false), { signal: closing.signal });
    addEventListener('keydown', ({ key }) => key === 'Escape' && setIsOpen(false), {
      signal: closing.signal,
    });
    return () => closing.abort();
  }, [isOpen]);
  return (
    <nav data-open={isOpen}>
      <button
        type="button"
        className="button compact"
        aria-expanded={isOpen}
        onClick={(event) => {
          event.stopPropagation();
          setIsOpen(!isOpen);
        }}
      >
        {t('menu')}
      </button>
      <div>{children}</div>
    </nav>
  );
}

export function Shell({ navigation, tools, settings, footer, children }: ShellProps): ReactNode {
  const t = useText(uiText);
  const siteName = useSite(({ name }) => name);
  const [path] = useLocation();
  // biome-ignore lint/correctness/useExhaustiveDependencies: each new page starts at its top
  useEffect(() => void scrollTo({ top: 0 }), [path]);
  const [showsSettings, setShowsSettings] = useState(false);
  return (
    <>
      {!IS_FRAMED && (
        <header className="masthead">
          <Link href="/" className="wordmark" aria-label={siteName}>
            <img src={logo} alt="" />
            <span>{siteName}</span>
          </Link>
          <Menu>{navigation}</Menu>
          {tools}
          <IconButton icon={Settings} label={t('settings')} onClick={() => setShowsSettings(true)} />
        </header>
      )}
      <main>
        <ErrorBoundary FallbackComponent={Broken} resetKeys={[path]}>
          <Suspense fallback={<Loading />}>{children}</Suspense>
        </ErrorBoundary>
      </main>
      {footer && !IS_FRAMED && <footer className="row small">{footer}</footer>}
      <ErrorBoundary FallbackComponent={ErrorNotice} resetKeys={[path]}>
        <Suspense>
          {showsSettings && (
            <SettingsDialog onClose={() => setShowsSettings(false)}>{settings}</SettingsDialog>
          )}
        </Suspense>
      </ErrorBoundary>
    </>
  );
}

interface NavLinkProps {
  readonly href: string;
  /** Other addresses of the same place. What lies under any of them belongs to it too. */
  readonly also?: readonly string[];
  readonly children: ReactNode;
}

export function NavLink({ href, also = [], children }: NavLinkProps): ReactNode {
  const [path] = useLocation();
  const isHere = [href, ...also].some((place) => `${path}/`.startsWith(`${place}/`));
  return (
    <Link href={href} aria-current={isHere ? 'page' : undefined}>
      {children}
    </Link>
  );
}
