import { LockOpen } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { GameStory } from '../../formats/story.js';
import type { MatchState } from '../../game/match/index.js';
import { COMPUTER, goOn, journalOf, type OfflineMatch, PLAYER, type Reveal } from '../../offline/index.js';
import { type TextOf, useText } from '../i18n.js';
import { ReviewButton } from '../review/review-button.js';
import { namesOf } from '../table/wording.js';
import { CopyButton } from '../ui/copy-button.js';
import { Hex } from './hex.js';
import { PanelTitle } from './panel-title.js';
import { Finding, RollReplay } from './roll-replay.js';
import { changeMatch } from './saved-match.js';
import { Support } from './support.js';
import { offlineText } from './text.js';

function titleOf(
  t: TextOf<typeof offlineText>,
  { outcome, score }: MatchState,
  { table }: GameStory,
): string {
  if (!outcome || (outcome.reason === 'score' && score.length === 1)) {
    return t(table.result?.winner === PLAYER ? 'gameWon' : 'gameLost');
  }
  if (!outcome.winner) return t('matchStopped');
  if (outcome.reason === 'resignation') return t('matchResigned');
  const points = { own: score.points[PLAYER], opp: score.points[COMPUTER] };
  return t(outcome.winner === PLAYER ? 'matchWon' : 'matchLost', points);
}

interface RevealPanelProps {
  readonly state: MatchState;
  readonly match: OfflineMatch;
  readonly game: GameStory;
  readonly reveal: Reveal;
  readonly fingerprint: string;
  onNewMatch(): void;
}

/** After a game, and until the player goes on: its seed, and its rolls made again from it. */
export function RevealPanel({
  state,
  match,
  game,
  reveal,
  fingerprint,
  onNewMatch,
}: RevealPanelProps): ReactNode {
  const t = useText(offlineText);
  const [showsRolls, setShowsRolls] = useState(false);
  const journal = useMemo(() => journalOf(match), [match]);
  const isOver = state.stage === 'ended';
  return (
    <div className="stack tight seed-panel">
      <PanelTitle icon={LockOpen}>{titleOf(t, state, game)}</PanelTitle>
      <Finding reveal={reveal} fingerprint={fingerprint} />
      <details className="deeper" onToggle={({ currentTarget }) => setShowsRolls(currentTarget.open)}>
        <summary>{t('seeHow')}</summary>
        <div className="stack tight">
          <Hex label={t('revealedSeed')} value={reveal.seed} />
          {showsRolls && <RollReplay rolls={reveal.rolls} />}
          <p className="small muted">{t('shortLimits')}</p>
        </div>
      </details>
      <div className="row seed-buttons">
        <CopyButton text={journal} label={t('copyEverything')} />
        <button
          type="button"
          className="button primary"
          onClick={isOver ? onNewMatch : () => changeMatch(goOn)}
        >
          {t(isOver ? 'newMatch' : 'nextGame')}
        </button>
      </div>
      {isOver && <ReviewButton events={match.events} names={namesOf(state)} seat={PLAYER} />}
      <Support />
    </div>
  );
}
