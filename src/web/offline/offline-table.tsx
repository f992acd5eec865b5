import { ShieldCheck } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { MatchState } from '../../match/index.js';
import { type OfflineMatch, PLAYER, revealOf, seededDiceOf, sendCommand } from '../../offline/index.js';
import { storyOf } from '../../texts/story.js';
import { useText } from '../i18n.js';
import { usePreferences } from '../preferences.js';
import { GameTable } from '../table/game-table.js';
import { Notice } from '../ui/notice.js';
import { Hex } from './hex.js';
import { JournalDialog } from './journal-dialog.js';
import { RevealPanel } from './reveal-panel.js';
import { changeMatch, useSavedMatch } from './saved-match.js';
import { SealedPanel } from './sealed-panel.js';
import { offlineText } from './text.js';
import { useComputer } from './use-computer.js';

/** The state with the players named in the language of the moment. */
function useNamed(state: MatchState): MatchState {
  const t = useText(offlineText);
  const name = usePreferences((preferences) => preferences.name.trim());
  return useMemo(
    () => ({
      ...state,
      white: { name: name || t('player'), bot: false },
      black: { name: t('computer'), bot: true },
    }),
    [state, name, t],
  );
}

export function OfflineTable({ match, onNewMatch }: { match: OfflineMatch; onNewMatch(): void }): ReactNode {
  const t = useText(offlineText);
  const [showsJournal, setShowsJournal] = useState(false);
  const isUnsaved = useSavedMatch((saved) => saved.isUnsaved);
  const failure = useComputer(match);
  const state = useNamed(match.state);
  const games = useMemo(() => storyOf(match.events).games.slice(0, match.shownGame), [match]);
  const game = games.at(-1);
  const reveal = useMemo(() => game && revealOf(match, game), [match, game]);
  const fingerprint = (game && seededDiceOf(game).fingerprint) ?? '';

  const panel =
    game && reveal ? (
      <RevealPanel
        state={state}
        game={game}
        reveal={reveal}
        fingerprint={fingerprint}
        onNewMatch={onNewMatch}
      />
    ) : (
      state.stage === 'setup' && <SealedPanel fingerprint={fingerprint} />
    );
  const footer = (
    <div className="stack tight">
      {failure && <Notice tone="bad">{t('computerFailed', { reason: failure.message })}</Notice>}
      {isUnsaved && <Notice tone="warn">{t('unsaved')}</Notice>}
      <div className="fingerprint-strip">
        <Hex label={t('fingerprint')} value={fingerprint} />
        <button type="button" className="button compact" onClick={() => setShowsJournal(true)}>
          <ShieldCheck />
          {t('verify')}
        </button>
      </div>
    </div>
  );

  return (
    <>
      <GameTable
        state={state}
        game={game}
        seat={PLAYER}
        send={(command) => changeMatch((latest) => sendCommand(latest, PLAYER, command))}
        panel={panel}
        footer={footer}
        aside={!panel && <p className="small muted">{`${t('level')}: ${t(match.level)}`}</p>}
      />
      {showsJournal && <JournalDialog match={match} games={games} onClose={() => setShowsJournal(false)} />}
    </>
  );
}
