import { type ReactNode, useState } from 'react';
import { actorOf, type MatchState, type Table, tableRefusal } from '../../game/match/index.js';
import type { MatchCommand } from '../../game/protocol/index.js';
import { opponentOf, type Seat } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import { Confirm } from '../ui/dialog.js';
import { Choice } from '../ui/fields.js';
import { tableText } from './text.js';
import { type Names, winName } from './wording.js';

interface OfferProps {
  readonly table: Table;
  readonly names: Names;
  readonly seat: Seat | null;
  act(command: MatchCommand): void;
}

/** A double or a resignation that waits for its answer. It sits on the board, well away from Roll and Confirm. */
export function Offer({ table, names, seat, act }: OfferProps): ReactNode {
  const t = useText(tableText);
  const [isDropping, setIsDropping] = useState(false);
  const { resignation, variant } = table;
  const stake = table.cube?.value ?? 1;
  const name = names[opponentOf(actorOf(table))];
  return (
    <div className="board-card" tabIndex={-1}>
      <p>
        {resignation
          ? t('resignationOffer', {
              name,
              win: winName(t, variant, resignation.value),
              points: resignation.value * stake,
            })
          : t('doubleOffer', { name, value: stake * 2 })}
      </p>
      {actorOf(table) === seat && (
        <div className="row">
          <button
            type="button"
            className="button"
            onClick={() => (resignation ? act({ type: 'decline-resignation' }) : setIsDropping(true))}
          >
            {t(resignation ? 'decline' : 'drop')}
          </button>
          <button
            type="button"
            className="button primary"
            onClick={() => act({ type: resignation ? 'accept-resignation' : 'take' })}
          >
            {t(resignation ? 'accept' : 'take')}
          </button>
        </div>
      )}
      {isDropping && (
        <Confirm
          title={t('dropTitle')}
          action={t('dropConfirm')}
          onConfirm={() => act({ type: 'drop' })}
          onClose={() => setIsDropping(false)}
        >
          <p>{t('dropWarning', { name, points: stake })}</p>
        </Confirm>
      )}
    </div>
  );
}

interface ResignDialogProps {
  readonly state: MatchState;
  readonly seat: Seat;
  act(command: MatchCommand): void;
  onClose(): void;
}

export function ResignDialog({ state, seat, act, onClose }: ResignDialogProps): ReactNode {
  const t = useText(tableText);
  const { table } = state;
  const values = ([1, 2, 3] as const).filter(
    (value) => !tableRefusal(table, { type: 'resignation-offered', seat, value }),
  );
  const options = [...values, 'match' as const];
  const [choice, setChoice] = useState(options[0] ?? 'match');
  const isMatch = choice === 'match';
  return (
    <Confirm
      title={t(options.length > 1 ? 'resign' : 'resignMatchTitle')}
      action={t(isMatch ? 'resignMatch' : 'offerResignation')}
      onConfirm={() => act(isMatch ? { type: 'resign-match' } : { type: 'offer-resignation', value: choice })}
      onClose={onClose}
    >
      {(values.length > 0 || !isMatch) && (
        <Choice
          label={t('resignWhat')}
          options={options}
          value={choice}
          labelOf={(option) => (option === 'match' ? t('wholeMatch') : winName(t, table.variant, option))}
          onChange={setChoice}
        />
      )}
      {values.length === 0 && <p>{t(state.stage === 'play' ? 'noOfferNow' : 'noGameRunning')}</p>}
      <p>
        {isMatch
          ? t(state.binding ? 'resignMatchWarning' : 'cancelMatchWarning')
          : t('resignGameWarning', { points: choice * (table.cube?.value ?? 1) })}
      </p>
    </Confirm>
  );
}
