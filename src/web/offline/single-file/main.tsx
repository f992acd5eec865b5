import '../../zod-config.js';
import type { ReactNode } from 'react';
import { Route, Router, Switch } from 'wouter';
import { useHashLocation } from 'wouter/use-hash-location';
import AnalysisPage from '../../analysis/analysis-page.js';
import DicePage from '../../explain/dice-page.js';
import HelpPage from '../../help/help-page.js';
import { useText } from '../../i18n.js';
import { mount } from '../../mount.js';
import ProblemsPage from '../../progress/problems-page.js';
import ProgressPage from '../../progress/progress-page.js';
import { resumeBackground } from '../../progress/start.js';
import KeptReviewPage from '../../review/kept-review-page.js';
import ReviewPage from '../../review/review-page.js';
import { NavLink, Shell } from '../../ui/shell.js';
import { uiText } from '../../ui/text.js';
import VerifyPage from '../../verify/verify-page.js';
import OfflinePage from '../offline-page.js';
import { SeedTextSetting } from '../seed-text.js';
import { readSupportAddressOfFile } from '../support-address.js';

/** The pages that need no server. A file has no paths, so they go after the `#`. */
function SingleFileApp(): ReactNode {
  const t = useText(uiText);
  const navigation = (
    <>
      <NavLink href="/">{t('navPlay')}</NavLink>
      <NavLink href="/verify" also={['/dice']}>
        {t('navFair')}
      </NavLink>
      <NavLink href="/review" also={['/analysis', '/progress']}>
        {t('navReview')}
      </NavLink>
      <NavLink href="/help">{t('navHelp')}</NavLink>
    </>
  );
  return (
    <Router hook={useHashLocation}>
      <Shell navigation={navigation} settings={<SeedTextSetting />}>
        <Switch>
          <Route path="/verify" component={VerifyPage} />
          <Route path="/dice" component={DicePage} />
          <Route path="/review/:id" component={KeptReviewPage} />
          <Route path="/review" component={ReviewPage} />
          <Route path="/analysis" component={AnalysisPage} />
          <Route path="/progress" component={ProgressPage} />
          <Route path="/progress/:variant/problems" component={ProblemsPage} />
          <Route path="/help" component={HelpPage} />
          <Route component={OfflinePage} />
        </Switch>
      </Shell>
    </Router>
  );
}

// Chromium tells of no change of the hash when Back changes the query too, as it does from the analysis board.
addEventListener('popstate', () => dispatchEvent(new HashChangeEvent('hashchange')));
readSupportAddressOfFile();
mount(<SingleFileApp />);
resumeBackground();
