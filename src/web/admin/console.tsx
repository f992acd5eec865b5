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
import { signOut, useSession } from './api.js';
import { AuditPage } from './audit-page.js';
import { DisputePage } from './dispute.js';
import { MatchPage } from './match-page.js';
import { MatchesPage } from './matches-page.js';
import { ClubsPage } from './moderation/clubs-page.js';
import { InvitationsPage } from './moderation/invitations-page.js';
import { MembersPage } from './moderation/members-page.js';
import { ReportsPage } from './moderation/reports-page.js';
import { SignIn } from './sign-in.js';
import { MaintenancePage } from './site/maintenance-page.js';
import { OverviewPage } from './site/overview-page.js';
import { consoleText } from './text/console-text.js';
import { DeliveriesPage } from './webhooks/deliveries-page.js';

const DicePage = lazy(() => import('./dice-page.js'));
const PerformancePage = lazy(() => import('./performance/performance-page.js'));

/** Every request enters the access log, so none is made unasked. The answers are dropped at sign-out. */
const ON_REQUEST_ONLY = {
  revalidateOnFocus: false,
  revalidateOnReconnect: false,
  shouldRetryOnError: false,
  dedupingInterval: 0,
  provider: () => new Map(),
};

export function Console(): ReactNode {
  const t = useText(consoleText);
  const admin = useSession(({ name }) => name);
  const navigation = admin && (
    <>
      <NavLink href="/">{t('overview')}</NavLink>
      <NavLink href="/matches">{t('matches')}</NavLink>
      <NavLink href="/dispute">{t('dispute')}</NavLink>
      <NavLink href="/audit">{t('audit')}</NavLink>
      <NavLink href="/dice">{t('dice')}</NavLink>
      <NavLink href="/reports">{t('reports')}</NavLink>
      <NavLink href="/members" also={['/invitations']}>
        {t('members')}
      </NavLink>
      <NavLink href="/clubs">{t('clubs')}</NavLink>
      <NavLink href="/deliveries">{t('deliveries')}</NavLink>
      <NavLink href="/maintenance">{t('maintenance')}</NavLink>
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
                  <Route path="/" component={OverviewPage} />
                  <Route path="/matches" component={MatchesPage} />
                  <Route path="/matches/:match">
                    {({ match }) => <MatchPage key={match} reference={match} />}
                  </Route>
                  <Route path="/dispute" component={DisputePage} />
                  <Route path="/audit" component={AuditPage} />
                  <Route path="/dice" component={DicePage} />
                  <Route path="/reports" component={ReportsPage} />
                  <Route path="/members" component={MembersPage} />
                  <Route path="/invitations" component={InvitationsPage} />
                  <Route path="/performance" component={PerformancePage} />
                  <Route path="/clubs" component={ClubsPage} />
                  <Route path="/deliveries" component={DeliveriesPage} />
                  <Route path="/maintenance" component={MaintenancePage} />
                  <Route path="/log" component={AccessPage} />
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
