import { lazy, type ReactNode } from 'react';
import type { Extension } from '../extensions.js';
import { useText } from '../i18n.js';
import { NavLink } from '../ui/shell.js';
import { useSite } from '../ui/site.js';
import { linkText } from './link-text.js';

const RatingChange = lazy(() => import('./rating-change.js'));

function RatingsLink(): ReactNode {
  const t = useText(linkText);
  return useSite(({ members }) => members) && <NavLink href="/ratings">{t('ratings')}</NavLink>;
}

export const ratingPages: Extension = {
  pages: { '/ratings': lazy(() => import('./leaderboard-page.js')) },
  slots: { navigation: RatingsLink, result: ({ view }) => view.state.rated && <RatingChange view={view} /> },
};
