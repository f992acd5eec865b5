import './result.css';
import { Download } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { Link } from 'wouter';
import type { MatchClient } from '../../../sdk/match-client.js';
import type { MatchView } from '../../../sdk/view.js';
import { IS_FRAMED } from '../../framing.js';
import { useText } from '../../i18n.js';
import LogEntry from '../../public-log/log-entry.js';
import { ReviewButton } from '../../review/review-button.js';
import { namesOf } from '../../table/wording.js';
import { ActionButton } from '../../ui/form.js';
import { Loading, Notice } from '../../ui/notice.js';
import { OptionalPart } from '../../ui/optional-part.js';
import { useMayCreateMatches } from '../../ui/site.js';
import { saveReceipt } from '../kept-receipt.js';
import { useMayBeCleared } from '../persistent-storage.js';
import { onlineText } from '../text.js';
import { tournamentOf } from '../tournament-of.js';
import { VerdictLink } from './lazy-honesty.js';
import { Outcome } from './outcome.js';
import { Rematch } from './rematch.js';
import { resultText } from './text.js';

const BackToTournament = lazy(() => import('../../tournaments/back-to-tournament.js'));
const RatingChange = lazy(() => import('../../ratings/rating-change.js'));

interface ResultPanelProps {
  readonly client: MatchClient;
  readonly view: MatchView;
  readonly token: string | undefined;
  readonly allowsRematch: boolean;
}

export function ResultPanel({ client, view, token, allowsRematch }: ResultPanelProps): ReactNode {
  const [t, online] = [useText(resultText), useText(onlineText)];
  const { seat, state, events } = view;
  const mayCreate = useMayCreateMatches();
  const { abortReason, binding } = state;
  const tournament = tournamentOf(view);
  const mayBeCleared = useMayBeCleared();
  return (
    <div className="stack result-panel">
      <Outcome state={state} seat={seat} />
      {abortReason !== null && <Notice tone="warn">{abortReason}</Notice>}
      {view.wasCalledOff && <Notice tone="warn">{online('calledOff')}</Notice>}
      {binding && (
        <Suspense fallback={<Loading>{t('checking')}</Loading>}>
          <VerdictLink client={client} />
        </Suspense>
      )}
      <OptionalPart>
        {tournament && <BackToTournament id={tournament} isPlayer={seat !== null} />}
      </OptionalPart>
      <OptionalPart>{state.rated && <RatingChange view={view} />}</OptionalPart>
      <LogEntry view={view} />
      <div className="stack tight">
        {allowsRematch && <Rematch client={client} view={view} token={token} />}
        <ReviewButton events={events} names={namesOf(state)} seat={seat} />
        {mayCreate && !IS_FRAMED && (
          <Link href="/" className="button">
            {t('newMatch')}
          </Link>
        )}
      </div>
      {seat && binding && mayBeCleared && (
        <div>
          <p className="muted small">{t('mayBeCleared')}</p>
          <ActionButton
            className="button quiet compact"
            onClick={() => client.finished().then(() => saveReceipt(client.receipt()))}
          >
            <Download />
            {t('saveReceipt')}
          </ActionButton>
        </div>
      )}
    </div>
  );
}
