import { type ReactNode, useMemo, useState } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import type { Finding } from '../../api/audit.js';
import { storyOf } from '../../formats/story.js';
import type { ChainedEvent } from '../../game/protocol/index.js';
import { useText } from '../i18n.js';
import { Replay } from '../table/replay.js';
import { namesOf } from '../table/wording.js';
import { Select } from '../ui/fields.js';
import { Notice } from '../ui/notice.js';
import { matchText } from './text/match-text.js';

interface GamesProps {
  readonly events: readonly ChainedEvent[];
  readonly finding: Finding | null;
}

/** It opens on the turn of the first bad event, if there is one. */
function Board({ events, finding }: GamesProps): ReactNode {
  const t = useText(matchText);
  const { state, games } = useMemo(() => storyOf(events), [events]);
  const badSeq = finding?.seq ?? 0;
  const [place, setPlace] = useState({ game: finding?.game ?? 1, seq: badSeq });
  const game = games.find((candidate) => candidate.game === place.game) ?? games[0];
  if (!game) return <p className="muted">{t('noGame')}</p>;
  const labelOf = (number: number): string => {
    const { gameId, scoreBefore } = games.find((one) => one.game === number) ?? game;
    return t('gameOption', { game: number, gameId: String(gameId), ...scoreBefore });
  };
  const flagged =
    game.game === finding?.game ? game.actions.findLast(({ seq }) => seq <= badSeq)?.seq : undefined;
  return (
    <>
      {games.length > 1 && (
        <Select
          label={t('chooseGame')}
          options={games.map((one) => one.game)}
          value={game.game}
          labelOf={labelOf}
          onChange={(chosen) => setPlace({ game: chosen, seq: 0 })}
        />
      )}
      <Replay
        game={game}
        names={namesOf(state)}
        seq={place.seq}
        flagged={flagged}
        onSeek={(seq) => setPlace({ game: game.game, seq })}
      />
    </>
  );
}

export function Games(props: GamesProps): ReactNode {
  const t = useText(matchText);

  return (
    <section className="card stack">
      <h2>{t('board')}</h2>
      <ErrorBoundary fallback={<Notice tone="warn">{t('boardDamaged')}</Notice>}>
        <Board {...props} />
      </ErrorBoundary>
    </section>
  );
}
