import { type ReactNode, useId, useState } from 'react';
import { Link } from 'wouter';
import type { GameStory } from '../../formats/story.js';
import { type OfflineMatch, revealOf, seededDiceOf } from '../../offline/index.js';
import { useText } from '../i18n.js';
import { CopyButton } from '../ui/copy-button.js';
import { Select } from '../ui/fields.js';
import { Notice } from '../ui/notice.js';
import { Hex } from './hex.js';
import { Support } from './support.js';
import { offlineText } from './text.js';

function Evidence({ match, game }: { match: OfflineMatch; game: GameStory }): ReactNode {
  const t = useText(offlineText);
  const labelId = useId();
  const { fingerprint, text } = seededDiceOf(game);
  const reveal = revealOf(match, game);
  return (
    <>
      <Hex label={t('fingerprint')} value={fingerprint} />
      {reveal && <Hex label={t('seed')} value={reveal.seed} />}
      {text !== '' && <Hex label={t('text')} value={text} />}
      {reveal ? (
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
              value={reveal.journal}
            />
          </div>
          <CopyButton text={reveal.journal} label={t('copyEverything')} className="button primary" />
          <Support />
          <p className="row spread small">
            <Link href="/verify" state={{ text: reveal.journal }}>
              {t('toVerifyPage')}
            </Link>
            <Link href="/help">{t('ownTools')}</Link>
          </p>
        </>
      ) : (
        <>
          <Notice>{t('seedHidden')}</Notice>
          <CopyButton text={fingerprint ?? ''} label={t('copyFingerprint')} />
        </>
      )}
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
          label={t('journal')}
          options={games.map(({ game }) => game)}
          value={chosen}
          labelOf={(game) => t('gameNumber', { game })}
          onChange={setChosen}
        />
      )}
      {game && <Evidence match={match} game={game} />}
      <p className="small muted">{t('limits')}</p>
    </>
  );
}
