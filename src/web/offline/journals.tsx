import { type ReactNode, useId, useMemo, useState } from 'react';
import { Link } from 'wouter';
import type { GameStory } from '../../formats/story.js';
import { journalOf, type OfflineMatch, revealOf, seededDiceOf } from '../../offline/index.js';
import { useText } from '../i18n.js';
import { CopyButton } from '../ui/copy-button.js';
import { Select } from '../ui/fields.js';
import { Notice } from '../ui/notice.js';
import { Hex } from './hex.js';
import { Support } from './support.js';
import { offlineText } from './text.js';

function GameDice({ match, game }: { match: OfflineMatch; game: GameStory }): ReactNode {
  const t = useText(offlineText);
  const { fingerprint, text } = seededDiceOf(game);
  const reveal = revealOf(match, game);
  return (
    <>
      <Hex label={t('fingerprint')} value={fingerprint} />
      {reveal && <Hex label={t('seed')} value={reveal.seed} />}
      {text !== '' && <Hex label={t('text')} value={text} />}
      {!reveal && (
        <>
          <Notice>{t('seedHidden')}</Notice>
          <CopyButton text={fingerprint ?? ''} label={t('copyFingerprint')} />
        </>
      )}
    </>
  );
}

/** Nothing, until a game has ended. */
function MatchJournal({ match }: { match: OfflineMatch }): ReactNode {
  const t = useText(offlineText);
  const labelId = useId();
  const journal = useMemo(() => journalOf(match), [match]);
  if (journal === '') return null;
  return (
    <>
      <div className="field">
        <span id={labelId} className="label">
          {t('journal')}
        </span>
        <textarea
          className="code-block journal"
          aria-labelledby={labelId}
          readOnly
          wrap="off"
          value={journal}
        />
      </div>
      <CopyButton text={journal} label={t('copyEverything')} className="button primary" />
      <Support />
      <p className="row spread small">
        <Link href="/verify" state={{ text: journal }}>
          {t('toVerifyPage')}
        </Link>
        <Link href="/dice" state={{ opens: 'tools' }}>
          {t('ownTools')}
        </Link>
      </p>
    </>
  );
}

export interface JournalsProps {
  readonly match: OfflineMatch;
  readonly games: readonly GameStory[];
}

/** What vouches for the dice of any game of the match so far. */
export function Journals({ match, games }: JournalsProps): ReactNode {
  const t = useText(offlineText);
  const [chosen, setChosen] = useState(match.shownGame);
  const game = games[chosen - 1];
  return (
    <>
      <p>{t('lead')}</p>
      {games.length > 1 && (
        <Select
          label={t('whichGame')}
          options={games.map(({ game }) => game)}
          value={chosen}
          labelOf={(game) => t('gameNumber', { game })}
          onChange={setChosen}
        />
      )}
      {game && <GameDice match={match} game={game} />}
      <MatchJournal match={match} />
      <p className="small muted">{t('limits')}</p>
    </>
  );
}
