import { lazy, type ReactNode } from 'react';
import { Route, Switch } from 'wouter';
import type { PageName } from '../api/pages.js';
import { AccountLink } from './accounts/account-link.js';
import { IS_FRAMED } from './framing.js';
import { useText } from './i18n.js';
import { LobbyPage } from './lobby/lobby-page.js';
import { TableCall } from './lobby/table-call.js';
import { Calls } from './matchmaking/calls.js';
import { useUpdateBetweenPages } from './offline/stored-app.js';
import { useNotifications } from './push/use-notifications.js';
import { PageLinks } from './site/page-links.js';
import { SiteNotice } from './site/site-notice.js';
import { NotFound } from './ui/not-found.js';
import { OptionalPart } from './ui/optional-part.js';
import { NavLink, Shell } from './ui/shell.js';
import { useSite } from './ui/site.js';
import { uiText } from './ui/text.js';

const MatchPage = lazy(() => import('./online/match-page.js'));
const VerifyPage = lazy(() => import('./verify/verify-page.js'));
const KeptReviewPage = lazy(() => import('./review/kept-review-page.js'));
const ReviewPage = lazy(() => import('./review/review-page.js'));
const AnalysisPage = lazy(() => import('./analysis/analysis-page.js'));
const ProgressPage = lazy(() => import('./progress/progress-page.js'));
const ProblemsPage = lazy(() => import('./progress/problems-page.js'));
const DicePage = lazy(() => import('./explain/dice-page.js'));
const OfflinePage = lazy(() => import('./offline/offline-page.js'));
const SeedTextSetting = lazy(async () => ({
  default: (await import('./offline/seed-text.js')).SeedTextSetting,
}));
const OpenLink = lazy(async () => ({ default: (await import('./push/home-screen.js')).OpenLink }));
const HelpPage = lazy(() => import('./help/help-page.js'));
const AccountPage = lazy(() => import('./accounts/account-page.js'));
const ProfilePage = lazy(() => import('./accounts/profile-page.js'));
const PlayPage = lazy(() => import('./matchmaking/play-page.js'));
const ChallengesPage = lazy(() => import('./matchmaking/challenges-page.js'));
const WaitingPage = lazy(() => import('./pairing/waiting-page.js'));
const TournamentsPage = lazy(() => import('./tournaments/list-page.js'));
const NewTournamentPage = lazy(() => import('./tournaments/new-page.js'));
const TournamentPage = lazy(() => import('./tournaments/tournament-page.js'));
const Clubs = lazy(() => import('./clubs/clubs.js'));
const LeaderboardPage = lazy(() => import('./ratings/leaderboard-page.js'));
const OperatorPage = lazy(() => import('./site/operator-page.js'));
const LogPage = lazy(() => import('./public-log/log-page.js'));

/** Of an iPhone. No other browser needs that code for its first screen. */
const IS_ON_HOME_SCREEN = (navigator as { standalone?: boolean }).standalone === true;

export function App(): ReactNode {
  const t = useText(uiText);
  const hasMembers = useSite(({ members }) => members);
  useUpdateBetweenPages();
  useNotifications();
  const navigation = (
    <>
      <NavLink href="/">{t('navPlay')}</NavLink>
      {hasMembers && (
        <NavLink href="/tournaments" also={['/clubs']}>
          {t('navTournaments')}
        </NavLink>
      )}
      {hasMembers && <NavLink href="/ratings">{t('navRatings')}</NavLink>}
      <NavLink href="/review" also={['/analysis', '/progress']}>
        {t('navReview')}
      </NavLink>
      <NavLink href="/verify" also={['/dice', '/log']}>
        {t('navFair')}
      </NavLink>
      <NavLink href="/help">{t('navHelp')}</NavLink>
    </>
  );
  const tools = (
    <>
      <AccountLink />
      <OptionalPart>
        <Calls />
      </OptionalPart>
    </>
  );
  return (
    <Shell navigation={navigation} tools={tools} settings={<SeedTextSetting />} footer={<PageLinks />}>
      <SiteNotice />
      {IS_ON_HOME_SCREEN && <Route path="/" component={OpenLink} />}
      <Switch>
        <Route path="/" component={LobbyPage} />
        <Route path="/m/:id">{({ id }) => <MatchPage key={id} id={id} />}</Route>
        <Route path="/verify" component={VerifyPage} />
        <Route path="/review/:id" component={KeptReviewPage} />
        <Route path="/review" component={ReviewPage} />
        <Route path="/analysis" component={AnalysisPage} />
        <Route path="/dice" component={DicePage} />
        <Route path="/progress" component={ProgressPage} />
        <Route path="/progress/:variant/problems" component={ProblemsPage} />
        <Route path="/offline" component={OfflinePage} />
        <Route path="/help" component={HelpPage} />
        <Route path="/account" component={AccountPage} />
        <Route path="/u/:number" component={ProfilePage} />
        <Route path="/play" component={PlayPage} />
        <Route path="/challenges" component={ChallengesPage} />
        <Route path="/p/:id" component={WaitingPage} />
        <Route path="/tournaments" component={TournamentsPage} />
        <Route path="/tournaments/new" component={NewTournamentPage} />
        <Route path="/t/:id" component={TournamentPage} />
        <Route path="/clubs/*?" component={Clubs} />
        <Route path="/ratings" component={LeaderboardPage} />
        <Route path="/log" component={LogPage} />
        <Route<{ name: PageName }> path={/^\/(?<name>privacy|rules|contact)$/}>
          {({ name }) => <OperatorPage name={name} />}
        </Route>
        <Route>
          <NotFound />
        </Route>
      </Switch>
      {!IS_FRAMED && <TableCall />}
    </Shell>
  );
}
