import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { prOf } from '../../engine/review/performance.js';
import { bySeat } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import { reviewText } from '../review/text.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { useDates } from '../ui/use-dates.js';
import { removeMatches } from './entries.js';
import type { KeptMatch } from './history.js';
import { useOwner } from './owner.js';
import { useFailedReviews } from './reviewing.js';
import { progressText } from './text.js';
import { PlayerChoice } from './which-player.js';

const PAGE = 20;

function MatchRow({ kept }: { kept: KeptMatch }): ReactNode {
  const [t, colour, { day }, owner] = [useText(progressText), useText(reviewText), useDates(), useOwner()];
  const { id, match, playedAt, player, digest, isReviewed } = kept;
  const hasFailed = useFailedReviews((ids) => ids.includes(id));
  const pr = digest ? prOf([digest.checker, digest.cube]) : null;
  const state = isReviewed ? 'notYours' : hasFailed ? 'failed' : 'notReviewed';
  const outcome = digest ? t('blunders', { count: digest.blunders.length }) : t(state);
  const title = t(
    'against',
    bySeat((seat) => match.names[seat] || colour(seat)),
  );
  return (
    <li className="stack tight">
      <div className="progress-match">
        <div>
          <Link href={`/review/${id}`}>{title}</Link>
          <p className="small muted">
            {[day(playedAt), t('length', { length: match.length }), outcome].join(' · ')}
          </p>
        </div>
        {pr !== null && <b>PR {t('pr', { pr })}</b>}
        <ConfirmButton
          label={t('remove')}
          title={title}
          icon={Trash2}
          isBare
          warning={t('removeWarning')}
          onConfirm={() => removeMatches(owner, [id])}
        />
      </div>
      {player === 'unknown' && <PlayerChoice id={id} kept={kept} />}
    </li>
  );
}

export function MatchList({ matches }: { matches: readonly KeptMatch[] }): ReactNode {
  const t = useText(progressText);
  const [shown, setShown] = useState(PAGE);
  return (
    <section className="card stack">
      <h2>{t('matches')}</h2>
      <ul className="progress-matches">
        {matches.slice(0, shown).map((kept) => (
          <MatchRow key={kept.id} kept={kept} />
        ))}
      </ul>
      {shown < matches.length && (
        <button type="button" className="button" onClick={() => setShown(2 * shown)}>
          {t('more')}
        </button>
      )}
    </section>
  );
}
