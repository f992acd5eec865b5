import { Check, Lock, LockOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MatchClient } from '../../client/match-client.js';
import type { MatchView } from '../../client/view.js';
import { type ArchivedDice, isArchived, MAX_OFFSET, startPlaces } from '../../dice/index.js';
import { diceWait } from '../../match/index.js';
import { opponentOf, type Seat } from '../../rules/index.js';
import type { GameStory } from '../../texts/story.js';
import { useText } from '../i18n.js';
import { tableText } from '../table/text.js';
import { describeEnd, namesOf } from '../table/wording.js';
import { Choice } from '../ui/fields.js';
import { ErrorNotice, Loading } from '../ui/notice.js';
import { useAction } from '../ui/use-action.js';
import { useNow } from '../ui/use-now.js';
import { AwaitedPlayers } from './invitation/awaited-players.js';
import { onlineText } from './text.js';

const OFFSETS = Array.from({ length: MAX_OFFSET }, (_, index) => index + 1);

interface SetupProps {
  readonly client: MatchClient;
  readonly view: MatchView;
}

function useSecondsLeft({ state, skew }: MatchView): number {
  const now = useNow(true) + skew;
  return Math.max(0, Math.ceil(((state.timerAt ?? now) - now) / 1000));
}

function OffsetPicker({ client, view, dice }: SetupProps & { dice: ArchivedDice }): ReactNode {
  const t = useText(onlineText);
  const { error, run } = useAction();
  const seconds = useSecondsLeft(view);
  const { seat, state } = view;
  const names = namesOf(state);
  const isFrozen = dice.places !== null;
  const starts = startPlaces(dice.offsets);

  const row = (rowSeat: Seat): ReactNode => (
    <div className="offset-row" data-own={rowSeat === seat}>
      <Choice
        label={rowSeat === seat ? t('yourOffset') : t('offsetOf', { name: names[rowSeat] })}
        options={OFFSETS}
        value={dice.offsets[rowSeat]}
        disabled={isFrozen || rowSeat !== seat}
        onChange={(offset) => run(() => client.pickOffset(offset))}
      />
      <p className="row spread small" aria-live="polite">
        <span>{t('startsAt', { place: starts[rowSeat] })}</span>
        {dice.ready[rowSeat] && (
          <span className="badge" data-tone="good">
            {t('ready')}
          </span>
        )}
      </p>
    </div>
  );

  return (
    <div className="stack tight">
      <h2 className="panel-title" data-locked={isFrozen}>
        {isFrozen ? <Lock /> : <LockOpen />}
        {t(isFrozen ? 'offsetsLocked' : 'pickOffset')}
        <span className="countdown" role="timer" aria-label={t(isFrozen ? 'untilStart' : 'untilLock')}>
          {seconds}
        </span>
      </h2>
      <p className="muted small">{t('offsetsExplained')}</p>
      {row(opponentOf(seat ?? 'white'))}
      {row(seat ?? 'white')}
      {!isFrozen && <ErrorNotice error={error} />}
      {seat && (
        <button
          type="button"
          className="button primary"
          disabled={isFrozen || dice.ready[seat]}
          onClick={() => run(() => client.ready())}
        >
          {dice.ready[seat] && <Check />}
          {t('ready')}
        </button>
      )}
    </div>
  );
}

function Preparing({ view }: { view: MatchView }): ReactNode {
  const t = useText(onlineText);
  const seconds = useSecondsLeft(view);
  return diceWait(view.state) ? (
    <AwaitedPlayers view={view} />
  ) : (
    <Loading>{t('startsIn', { seconds })}</Loading>
  );
}

/** All that comes between the opening of a game and its draw. */
export function SetupPanel({
  client,
  view,
  previous,
}: SetupProps & { previous: GameStory | undefined }): ReactNode {
  const t = useText(tableText);
  const { dice } = view.state;
  return (
    <>
      {previous?.end && <p className="previous-result">{describeEnd(t, namesOf(view.state), previous)}</p>}
      {isArchived(dice) && dice.archive ? (
        <OffsetPicker client={client} view={view} dice={dice} />
      ) : (
        <Preparing view={view} />
      )}
    </>
  );
}
