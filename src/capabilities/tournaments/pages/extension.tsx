import { lazy, type ReactNode } from 'react';
import type { Checker, Extension } from '../../../web/extensions.js';
import { useText } from '../../../web/i18n.js';
import { NavLink } from '../../../web/ui/shell.js';
import { useSite } from '../../../web/ui/site.js';
import { tournamentOf } from '../rules/occasion.js';
import { linkText } from './link-text.js';

const WayBack = lazy(() => import('./way-back.js'));

function TournamentsLink(): ReactNode {
  const t = useText(linkText);
  return useSite(({ members }) => members) && <NavLink href="/tournaments">{t('tournaments')}</NavLink>;
}

const checker: Checker = async (file) => {
  // With no network this may not load, and the page must still check a match's own archives.
  const loaded = /\.zip$/i.test(file.name) && (await import('./verdict.js').catch(() => undefined));
  return loaded ? loaded.checkerOf(file) : undefined;
};

export const tournamentPages: Extension = {
  pages: {
    '/tournaments': lazy(() => import('./list-page.js')),
    '/tournaments/new': lazy(() => import('./new-page.js')),
    '/t/:id': lazy(() => import('./tournament-page.js')),
  },
  checker,
  slots: {
    navigation: TournamentsLink,
    result: ({
      view: {
        events: [first],
        seat,
      },
    }) => {
      const id = first?.type === 'match-created' && tournamentOf(first.occasion);
      return id && <WayBack id={id} isPlayer={seat !== null} />;
    },
  },
};
