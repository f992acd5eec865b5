import { History } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { storyOf } from '../../formats/story.js';
import { COMPUTER, type OfflineMatch, type PastMatch, PLAYER, parseSaved } from '../../offline/index.js';
import { useText } from '../i18n.js';
import { ReviewButton } from '../review/review-button.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { DialogButton } from '../ui/dialog.js';
import { ErrorNotice } from '../ui/notice.js';
import { useAction } from '../ui/use-action.js';
import { useDates } from '../ui/use-dates.js';
import { Journals } from './journals.js';
import { deletePastMatch, usePastMatches } from './past-store.js';
import { SettingsLine } from './settings-line.js';
import { offlineText } from './text.js';

const AT_A_TIME = 10;

function Summary({ endedAt, settings, points, winner }: PastMatch): ReactNode {
  const t = useText(offlineText);
  const { moment } = useDates();
  const result = winner === PLAYER ? 'won' : winner === COMPUTER ? 'lost' : 'none';
  return (
    <span className="past-summary">
      <b>{t('pastResult', { result, own: points[PLAYER], opp: points[COMPUTER] })}</b>
      <span className="muted small">{moment(endedAt)}</span>
      <span className="muted small">
        <SettingsLine {...settings} />
      </span>
    </span>
  );
}

interface Opened {
  readonly past: PastMatch;
  readonly match: OfflineMatch;
}

function OpenedMatch({ past, match, onBack }: Opened & { onBack(): void }): ReactNode {
  const t = useText(offlineText);
  const { games } = useMemo(() => storyOf(match.events), [match]);
  return (
    <>
      <Summary {...past} />
      <Journals match={match} games={games} />
      <ReviewButton
        events={match.events}
        names={{ white: t('player'), black: t('computer') }}
        seat={PLAYER}
      />
      <div className="row spread">
        <button type="button" className="button compact" onClick={onBack}>
          {t('allPast')}
        </button>
        <ConfirmButton
          className="button compact"
          label={t('deletePast')}
          title={t('deletePastTitle')}
          warning={t('discardWarning')}
          onConfirm={() => deletePastMatch(past).then(onBack)}
        />
      </div>
    </>
  );
}

function PastMatches({ matches }: { matches: readonly PastMatch[] }): ReactNode {
  const t = useText(offlineText);
  const [count, setCount] = useState(AT_A_TIME);
  const [opened, setOpened] = useState<Opened>();
  const { error, run } = useAction();
  if (opened) return <OpenedMatch {...opened} onBack={() => setOpened(undefined)} />;
  return (
    <>
      <p className="muted small">{t('pastKept')}</p>
      <ErrorNotice error={error} />
      {matches.slice(0, count).map((past) => (
        <button
          key={past.id}
          type="button"
          className="button past-match"
          onClick={() => run(async () => setOpened({ past, match: parseSaved(past.saved) }))}
        >
          <Summary {...past} />
        </button>
      ))}
      {matches.length > count && (
        <button type="button" className="button quiet compact" onClick={() => setCount(count + AT_A_TIME)}>
          {t('olderPast')}
        </button>
      )}
    </>
  );
}

/** Leads to the journals and the review of every match that a new one has replaced. Nothing, while there is none. */
export function PastMatchesButton(): ReactNode {
  const t = useText(offlineText);
  const matches = usePastMatches();
  if (matches.length === 0) return null;
  return (
    <DialogButton label={t('past')} icon={History} className="button quiet compact">
      <PastMatches matches={matches} />
    </DialogButton>
  );
}
