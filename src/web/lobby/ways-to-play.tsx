import { Bot, Globe, LoaderCircle, type LucideIcon, UserPlus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { useText } from '../i18n.js';
import { PlayNow } from '../matchmaking/calls.js';
import { hasUnfinishedMatch } from '../offline/unfinished.js';
import { matchPath } from '../online/links.js';
import { usePreferences } from '../preferences.js';
import { Dialog } from '../ui/dialog.js';
import { ErrorNotice } from '../ui/notice.js';
import { useMayCreateMatches } from '../ui/site.js';
import { useAction } from '../ui/use-action.js';
import { OPPONENTS, type Opponent } from './match-options.js';
import { NameField } from './name-field.js';
import { lobbyText } from './text.js';

const ICONS = { friend: UserPlus, anyone: Globe } as const;

interface WayProps {
  readonly icon: LucideIcon;
  readonly way: Opponent | 'computer' | 'unfinished';
}

function Way({ icon: Icon, way }: WayProps): ReactNode {
  const t = useText(lobbyText);
  return (
    <>
      <Icon className={Icon === LoaderCircle ? 'spinner' : undefined} />
      <strong>{t(way)}</strong> <span>{t(`${way}-hint`)}</span>
    </>
  );
}

/** A friend, anyone or the computer, each in one tap. Only a player with no name yet is asked anything. */
export function WaysToPlay(): ReactNode {
  const t = useText(lobbyText);
  const mayCreate = useMayCreateMatches();
  const [, navigate] = useLocation();
  const { isPending, error, run } = useAction();
  const [chosen, setChosen] = useState<Opponent>();
  const [isAskingName, setIsAskingName] = useState(false);

  const start = (opponent: Opponent): void =>
    run(async () => {
      const { startMatch } = await import('./start-match.js');
      navigate(matchPath(await startMatch(opponent)));
    });
  const choose = (opponent: Opponent): void => {
    if (isPending) return;
    setChosen(opponent);
    // After a refusal the name is shown again, since it may be what was refused.
    if (usePreferences.getState().name.trim() && !error) start(opponent);
    else setIsAskingName(true);
  };

  return (
    <>
      <div className="ways">
        {mayCreate &&
          OPPONENTS.map((opponent) => (
            <button
              key={opponent}
              type="button"
              className={`way ${opponent}`}
              onClick={() => choose(opponent)}
            >
              <Way icon={isPending && chosen === opponent ? LoaderCircle : ICONS[opponent]} way={opponent} />
            </button>
          ))}
        {mayCreate && <PlayNow />}
        <Link href="/offline?start" className="way">
          <Way icon={Bot} way={hasUnfinishedMatch() ? 'unfinished' : 'computer'} />
        </Link>
      </div>
      {!isAskingName && <ErrorNotice error={error} />}
      {isAskingName && chosen && (
        <Dialog title={t(chosen)} onClose={() => setIsAskingName(false)}>
          <form
            className="stack"
            onSubmit={(event) => {
              event.preventDefault();
              start(chosen);
            }}
          >
            <NameField />
            <ErrorNotice error={error} />
            <button type="submit" className="button primary" disabled={isPending}>
              {t('continue')}
            </button>
          </form>
        </Dialog>
      )}
    </>
  );
}
