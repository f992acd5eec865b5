import { type ReactNode, useMemo } from 'react';
import { storyOf } from '../../formats/story.js';
import type { MatchState } from '../../game/match/index.js';
import {
  type OfflineMatch,
  type OfflineSettings,
  PLAYER,
  revealOf,
  seededDiceOf,
  sendCommand,
} from '../../offline/index.js';
import { useText } from '../i18n.js';
import { usePreferences } from '../preferences.js';
import { useCollected } from '../progress/use-collected.js';
import { GameTable } from '../table/game-table.js';
import { Notice } from '../ui/notice.js';
import { FreshMatch } from './fresh-match.js';
import { JournalMark } from './journal-mark.js';
import { isFresh } from './next-match.js';
import { RevealPanel } from './reveal-panel.js';
import { changeMatch, useSavedMatch } from './saved-match.js';
import { SealedPanel } from './sealed-panel.js';
import { offlineText } from './text.js';
import { useAdviser } from './use-adviser.js';
import { useBlunderWarning } from './use-blunder-warning.js';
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

interface OfflineTableProps {
  readonly match: OfflineMatch;
  /** On the same settings, unless others are given. */
  onNewMatch(settings?: OfflineSettings): void;
}

export function OfflineTable({ match, onNewMatch }: OfflineTableProps): ReactNode {
  const t = useText(offlineText);
  const isUnsaved = useSavedMatch((saved) => saved.isUnsaved);
  const failure = useComputer(match);
  useCollected(match.events, PLAYER);
  const advise = useAdviser();
  const state = useNamed(match.state);
  const warn = useBlunderWarning(state.table);
  const games = useMemo(() => storyOf(match.events).games.slice(0, match.shownGame), [match]);
  const game = games.at(-1);
  const reveal = useMemo(() => game && revealOf(match, game), [match, game]);
  const fingerprint = (game && seededDiceOf(game).fingerprint) ?? '';

  const panel =
    game && reveal ? (
      <RevealPanel
        state={state}
        match={match}
        game={game}
        reveal={reveal}
        fingerprint={fingerprint}
        onNewMatch={() => onNewMatch()}
      />
    ) : (
      state.stage === 'setup' && (
        <SealedPanel game={state.game} fingerprint={fingerprint}>
          {isFresh(match) && <FreshMatch match={match} onChoose={onNewMatch} />}
        </SealedPanel>
      )
    );

  return (
    <>
      {failure && <Notice tone="bad">{t('computerFailed', { reason: failure.message })}</Notice>}
      {isUnsaved && <Notice tone="warn">{t('unsaved')}</Notice>}
      <GameTable
        state={state}
        games={games}
        seat={PLAYER}
        send={(command) => changeMatch((latest) => sendCommand(latest, PLAYER, command))}
        warn={warn}
        advise={() => advise(state.table)}
        panel={panel}
        proof={<JournalMark match={match} games={games} reveal={reveal} fingerprint={fingerprint} />}
        footer={<p className="small muted">{`${t('level')}: ${t(match.level)}`}</p>}
      />
    </>
  );
}
