import { Bot, Globe, LoaderCircle, type LucideIcon, UserPlus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { useText } from '../i18n.js';
import { hasUnfinishedMatch } from '../offline/unfinished.js';
import { matchPath } from '../online/links.js';
import { usePreferences } from '../preferences.js';
import { Dialog } from '../ui/dialog.js';
import { ErrorNotice } from '../ui/notice.js';
import { useMayCreateMatches } from '../ui/site.js';
import { useAction } from '../ui/use-action.js';
import { NameField } from './name-field.js';
import { lobbyText } from './text.js';

interface WayProps {
  readonly icon: LucideIcon;
  readonly way: 'friend' | 'anyone' | 'computer' | 'unfinished';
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
  const [isAskingName, setIsAskingName] = useState(false);

  const start = (): void =>
    run(async () => {
      const { startMatch } = await import('./start-match.js');
      navigate(matchPath(await startMatch()));
    });
  const invite = (): void => {
    if (isPending) return;
    // After a refusal the name is shown again, since it may be what was refused.
    if (usePreferences.getState().name.trim() && !error) start();
    else setIsAskingName(true);
  };

  return (
    <>
      <div className="ways">
        {mayCreate && (
          <>
            <button type="button" className="way friend" onClick={invite}>
              <Way icon={isPending ? LoaderCircle : UserPlus} way="friend" />
            </button>
            <Link href="/play?start" className="way anyone">
              <Way icon={Globe} way="anyone" />
            </Link>
          </>
        )}
        <Link href="/offline?start" className="way">
          <Way icon={Bot} way={hasUnfinishedMatch() ? 'unfinished' : 'computer'} />
        </Link>
      </div>
      {!isAskingName && <ErrorNotice error={error} />}
      {isAskingName && (
        <Dialog title={t('friend')} onClose={() => setIsAskingName(false)}>
          <form
            className="stack"
            onSubmit={(event) => {
              event.preventDefault();
              start();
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
