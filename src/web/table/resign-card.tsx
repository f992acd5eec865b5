import type { ReactNode } from 'react';
import { type MatchState, tableRefusal } from '../../game/match/index.js';
import type { Seat, WinValue } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import { Choice } from '../ui/fields.js';
import { tableText } from './text.js';
import type { Resignation } from './use-question.js';
import { winName } from './wording.js';

function offersOf({ table, pause }: MatchState, seat: Seat): WinValue[] {
  if (pause.isOn) return [];
  return ([1, 2, 3] as const).filter(
    (value) => !tableRefusal(table, { type: 'resignation-offered', seat, value }),
  );
}

function resignationOf(choice: WinValue | 'match'): Resignation {
  return choice === 'match' ? { type: 'resign-match' } : { type: 'offer-resignation', value: choice };
}

/** The least that a player can give up now. */
export function leastResignation(state: MatchState, seat: Seat): Resignation {
  return resignationOf(offersOf(state, seat)[0] ?? 'match');
}

interface ResignCardProps {
  readonly state: MatchState;
  readonly seat: Seat;
  readonly chosen: Resignation;
  onChoose(resignation: Resignation): void;
}

/** How much to give up, and what follows from it. It lies on the board, so it sends nothing: Yes does. */
export function ResignCard({ state, seat, chosen, onChoose }: ResignCardProps): ReactNode {
  const t = useText(tableText);
  const { table } = state;
  const offers = offersOf(state, seat);
  const choice = chosen.type === 'resign-match' ? 'match' : chosen.value;
  return (
    <div className="resign-card stack tight" tabIndex={-1}>
      {offers.length > 0 ? (
        <Choice
          label={t('resignWhat')}
          options={[...offers, 'match' as const]}
          value={choice}
          labelOf={(option) => (option === 'match' ? t('wholeMatch') : winName(t, table.variant, option))}
          onChange={(option) => onChoose(resignationOf(option))}
        />
      ) : (
        <p>{t(state.stage === 'play' ? 'noOfferNow' : 'noGameRunning')}</p>
      )}
      <p>
        {choice === 'match'
          ? t(state.binding ? 'resignMatchWarning' : 'cancelMatchWarning')
          : t('resignGameWarning', { points: choice * (table.cube?.value ?? 1) })}
      </p>
    </div>
  );
}
