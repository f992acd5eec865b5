import { lazy, type ReactNode } from 'react';
import { parseOccasion } from '../../game/tournament/occasion.js';
import type { Extension } from '../extensions.js';
import { useText } from '../i18n.js';
import { NavLink } from '../ui/shell.js';
import { useSite } from '../ui/site.js';
import { linkText } from './link-text.js';

const WayBack = lazy(() => import('./way-back.js'));

function TournamentsLink(): ReactNode {
  const t = useText(linkText);
  return useSite(({ members }) => members) && <NavLink href="/tournaments">{t('tournaments')}</NavLink>;
}

export const tournamentPages: Extension = {
  pages: {
    '/tournaments': lazy(() => import('./list-page.js')),
    '/tournaments/new': lazy(() => import('./new-page.js')),
    '/t/:id': lazy(() => import('./tournament-page.js')),
  },
  checker: async () => (await import('./verdict.js')).checkerOf,
  slots: {
    navigation: TournamentsLink,
    result: ({
      view: {
        events: [first],
        seat,
      },
    }) => {
      const id = first?.type === 'match-created' && parseOccasion(first.occasion)?.tournament;
      return id && <WayBack id={id} isPlayer={seat !== null} />;
    },
  },
};
