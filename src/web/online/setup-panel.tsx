import { Check, Lock, LockOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { GameStory } from '../../formats/story.js';
import { type ArchivedDice, isArchived, MAX_OFFSET, startPlaces } from '../../game/dice/index.js';
import { diceWait } from '../../game/match/index.js';
import { opponentOf, type Seat } from '../../game/rules/index.js';
import type { MatchClient } from '../../sdk/match-client.js';
import type { MatchView } from '../../sdk/view.js';
import { useText } from '../i18n.js';
import { usePreferences } from '../preferences.js';
import { tableText } from '../table/text.js';
import { describeEnd, namesOf } from '../table/wording.js';
import { Choice } from '../ui/fields.js';
import { ErrorNotice, Loading } from '../ui/notice.js';
import { useAction } from '../ui/use-action.js';
import { useNow } from '../ui/use-now.js';
import { AwaitedPlayers } from './invitation/awaited-players.js';
import { onlineText } from './text.js';
import { useAutoReady } from './use-auto-ready.js';

const OFFSETS = Array.from({ length: MAX_OFFSET }, (_, index) => index + 1);
/** How much of the server's time for offsets a player has to show that they want the rest. */
const SHARE_BEFORE_READY = 1 / 6;

interface SetupProps {
  readonly client: MatchClient;
  readonly view: MatchView;
}

/** Until a time of this device's, or else until the server's wait ends. */
function useSecondsLeft({ state, skew }: MatchView, until?: number): number {
  const now = useNow(true);
  return Math.max(0, Math.ceil(((until ?? (state.timerAt ?? 0) - skew) - now) / 1000));
}

function OffsetPicker({ client, view, dice }: SetupProps & { dice: ArchivedDice }): ReactNode {
  const t = useText(onlineText);
  const { error, run } = useAction();
  const autoReady = usePreferences((preferences) => preferences.autoReady);
  const [isTouched, setIsTouched] = useState(false);
  const { seat, state } = view;
  const names = namesOf(state);
  const isFrozen = dice.places !== null;
  const starts = startPlaces(dice.offsets);
  const isAwaited = seat !== null && !isFrozen && !dice.ready[seat];
  const readyAt = useAutoReady(
    isAwaited && autoReady && !isTouched ? JSON.stringify(dice.offsets) : undefined,
    (state.terms.timing?.offsetMs ?? 0) * SHARE_BEFORE_READY,
    // If the opponent has just changed their offset, this is refused and the wait begins anew.
    () => void client.ready().catch(() => undefined),
  );
  const seconds = useSecondsLeft(view, readyAt);
  const touch = (): void => setIsTouched(true);

  const row = (rowSeat: Seat): ReactNode => (
    <div className="offset-row" data-own={rowSeat === seat}>
      <Choice
        label={rowSeat === seat ? t('yourOffset') : t('offsetOf', { name: names[rowSeat] })}
        options={OFFSETS}
        value={dice.offsets[rowSeat]}
        disabled={isFrozen || rowSeat !== seat}
        onChange={(offset) => run(() => client.pickOffset(offset))}
      />
      <p aria-live="polite">
        {t('startsAt', { place: starts[rowSeat] })}
        {dice.ready[rowSeat] && <Check role="img" aria-hidden={false} aria-label={t('ready')} />}
      </p>
    </div>
  );

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only notices that the controls inside are in use
    <div className="stack tight" onPointerDown={touch} onFocus={touch} onChange={touch}>
      <h2 className="panel-title" data-locked={isFrozen}>
        {isFrozen ? <Lock /> : <LockOpen />}
        {isFrozen ? t('offsetsLocked', { game: state.game }) : t('pickOffset')}
        <span
          className="countdown"
          role="timer"
          translate="no"
          aria-label={t(isFrozen ? 'untilStart' : readyAt ? 'untilReady' : 'untilLock')}
        >
          {seconds}
        </span>
      </h2>
      <p className="muted small">{t('offsetsExplained')}</p>
      {row(opponentOf(seat ?? 'white'))}
      {row(seat ?? 'white')}
      {!isFrozen && <ErrorNotice error={error} />}
      {seat && (
        <div className="ready-row">
          <p className="muted small">{readyAt && t('startsByItself')}</p>
          <button
            type="button"
            className="button primary"
            aria-disabled={!isAwaited}
            onClick={() => isAwaited && run(() => client.ready())}
          >
            {t('ready')}
          </button>
        </div>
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
