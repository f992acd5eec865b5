import { lazy, type ReactNode, use } from 'react';
import { Route, Switch } from 'wouter';
import { Extensions, Slot } from './extensions.js';
import { IS_FRAMED } from './framing.js';
import { useText } from './i18n.js';
import { LobbyPage } from './lobby/lobby-page.js';
import { TableCall } from './lobby/table-call.js';
import { useUpdateBetweenPages } from './offline/stored-app.js';
import { NotFound } from './ui/not-found.js';
import { NavLink, Shell } from './ui/shell.js';
import { uiText } from './ui/text.js';

const MatchPage = lazy(() => import('./online/match-page.js'));
const VerifyPage = lazy(() => import('./verify/verify-page.js'));
const ReviewPage = lazy(() => import('./review/review-page.js'));
const DicePage = lazy(() => import('./explain/dice-page.js'));
const OfflinePage = lazy(() => import('./offline/offline-page.js'));
const SeedTextSetting = lazy(async () => ({
  default: (await import('./offline/seed-text.js')).SeedTextSetting,
}));
const HelpPage = lazy(() => import('./help/help-page.js'));

export function App(): ReactNode {
  const t = useText(uiText);
  const addedPages = use(Extensions).flatMap(({ pages = {} }) => Object.entries(pages));
  useUpdateBetweenPages();
  const navigation = (
    <>
      <NavLink href="/">{t('navPlay')}</NavLink>
      <Slot name="navigation" given={{}} />
      <NavLink href="/verify">{t('navVerify')}</NavLink>
      <NavLink href="/review">{t('navReview')}</NavLink>
      <NavLink href="/dice">{t('navDice')}</NavLink>
      <NavLink href="/help">{t('navHelp')}</NavLink>
    </>
  );
  return (
    <Shell navigation={navigation} tools={<Slot name="header" given={{}} />} settings={<SeedTextSetting />}>
      <Switch>
        <Route path="/" component={LobbyPage} />
        <Route path="/m/:id">{({ id }) => <MatchPage key={id} id={id} />}</Route>
        <Route path="/verify" component={VerifyPage} />
        <Route path="/review" component={ReviewPage} />
        <Route path="/dice" component={DicePage} />
        <Route path="/offline" component={OfflinePage} />
        <Route path="/help" component={HelpPage} />
        {addedPages.map(([path, page]) => (
          <Route key={path} path={path} component={page} />
        ))}
        <Route>
          <NotFound />
        </Route>
      </Switch>
      {!IS_FRAMED && <TableCall />}
    </Shell>
  );
}
