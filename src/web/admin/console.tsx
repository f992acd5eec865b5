import './admin.css';
import { lazy, type ReactNode, Suspense } from 'react';
import { SWRConfig } from 'swr';
import { Route, Router, Switch } from 'wouter';
import { useText } from '../i18n.js';
import { NotFound } from '../ui/not-found.js';
import { Loading } from '../ui/notice.js';
import { OnlyIfSecure } from '../ui/only-if-secure.js';
import { NavLink, Shell } from '../ui/shell.js';
import { AccessPage } from './access-page.js';
import type { AdminPage } from './admin-page.js';
import { signOut, useSession } from './api.js';
import { AuditPage } from './audit-page.js';
import { DisputePage } from './dispute.js';
import { MatchPage } from './match-page.js';
import { MatchesPage } from './matches-page.js';
import { SignIn } from './sign-in.js';
import { frameText } from './text/frame-text.js';

const DicePage = lazy(() => import('./dice-page.js'));

/** Every request enters the access log, so none is made unasked. The answers are dropped at sign-out. */
const ON_REQUEST_ONLY = {
  revalidateOnFocus: false,
  revalidateOnReconnect: false,
  shouldRetryOnError: false,
  dedupingInterval: 0,
  provider: () => new Map(),
};

export function Console({ addedPages }: { addedPages: readonly AdminPage[] }): ReactNode {
  const t = useText(frameText);
  const admin = useSession(({ name }) => name);
  const navigation = admin && (
    <>
      <NavLink href="/">{t('matches')}</NavLink>
      <NavLink href="/dispute">{t('dispute')}</NavLink>
      <NavLink href="/audit">{t('audit')}</NavLink>
      <NavLink href="/dice">{t('dice')}</NavLink>
      {addedPages.map(({ path, Label }) => (
        <NavLink key={path} href={path}>
          <Label />
        </NavLink>
      ))}
      <NavLink href="/log">{t('log')}</NavLink>
    </>
  );
  return (
    <Router base="/admin">
      <Shell navigation={navigation}>
        <div className="page admin">
          {admin ? (
            <SWRConfig value={ON_REQUEST_ONLY}>
              {/* The shell's own boundary would hide SWRConfig too, which then drops its cache. */}
              <Suspense fallback={<Loading />}>
                <Switch>
                  <Route path="/" component={MatchesPage} />
                  <Route path="/matches/:match">
                    {({ match }) => <MatchPage key={match} reference={match} />}
                  </Route>
                  <Route path="/dispute" component={DisputePage} />
                  <Route path="/audit" component={AuditPage} />
                  <Route path="/dice" component={DicePage} />
                  <Route path="/log">
                    <AccessPage addedActions={addedPages.flatMap(({ actions }) => actions)} />
                  </Route>
                  {addedPages.map(({ path, Page }) => (
                    <Route key={path} path={path}>
                      <Page />
                    </Route>
                  ))}
                  <Route>
                    <NotFound />
                  </Route>
                </Switch>
              </Suspense>
              <p className="row end muted small">
                {t('signedIn', { admin })}
                <button type="button" className="button compact" onClick={signOut}>
                  {t('signOut')}
                </button>
              </p>
            </SWRConfig>
          ) : (
            <OnlyIfSecure>
              <SignIn />
            </OnlyIfSecure>
          )}
        </div>
      </Shell>
    </Router>
  );
}
