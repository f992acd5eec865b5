import { type ReactNode, useState } from 'react';
import { checkPosition, sideWith } from '../../engine/analysis/check-position.js';
import { type MatchPosition, openingPosition, tableAt } from '../../engine/analysis/match-position.js';
import type { PositionError } from '../../engine/analysis/position-error.js';
import { addChecker, placeFor, removeChecker } from '../../engine/analysis/set-up.js';
import { BAR, bySeat, checkersOn, SEATS, type Seat } from '../../game/rules/index.js';
import { Board, useView } from '../board/board.js';
import { cover, POINTS, placeBox } from '../board/geometry.js';
import { useText } from '../i18n.js';
import { cubeOf } from '../table/position.js';
import { tableText } from '../table/text.js';
import { describePosition } from '../table/wording.js';
import { Choice } from '../ui/fields.js';
import { VariantChoice } from '../ui/variant-choice.js';
import { BoardFrame } from './board-frame.js';
import { attempt, PositionProblem } from './position-problem.js';
import { useSeatNames } from './seat-names.js';
import { TermsFields } from './terms-fields.js';
import { analysisText } from './text.js';

const EMPTY = bySeat(() => sideWith(Array<number>(BAR).fill(0)));

interface PositionEditorProps {
  readonly start: MatchPosition;
  onDone(position: MatchPosition): void;
  onCancel(): void;
}

export function PositionEditor({ start, onDone, onCancel }: PositionEditorProps): ReactNode {
  const [t, table, names] = [useText(analysisText), useText(tableText), useSeatNames()];
  const [{ position, fullSeat, error }, setState] = useState<{
    position: MatchPosition;
    fullSeat?: Seat;
    error?: PositionError;
  }>({ position: start });
  const [brush, setBrush] = useState<Seat | 'remove'>('white');
  const { variant, sides, turn, roll } = position;
  const view = useView(variant, 'white');
  const set = (next: MatchPosition): void => setState({ position: next });
  const countsOn = (place: number): Record<Seat, number> =>
    bySeat((seat) => checkersOn(sides[seat], placeFor(position, seat, place)));

  const tap = (place: number): void => {
    if (brush === 'remove') {
      set(removeChecker(position, countsOn(place).white > 0 ? 'white' : 'black', place));
      return;
    }
    const added = addChecker(position, brush, place);
    setState(added ? { position: added } : { position, fullSeat: brush });
  };
  const finish = (): void => {
    const problem = attempt(() => checkPosition(position));
    if (problem) setState({ position, error: problem });
    else onDone(position);
  };
  return (
    <div className="analysis-stage">
      <BoardFrame view={view}>
        <Board
          view={view}
          label={describePosition(table, names, sides)}
          sides={sides}
          cube={cubeOf(tableAt(position))}
          dice={roll ? { id: 0, seat: turn, faces: roll.map((value) => ({ value, spent: 0 })) } : undefined}
        >
          {[...POINTS, ...(variant === 'backgammon' ? [BAR] : [])].map((place) => (
            <button
              key={place}
              type="button"
              className="board-spot"
              style={cover(view.shape, placeBox(view, 'white', place))}
              data-ready="true"
              aria-label={t('place', { place: String(place), ...countsOn(place) })}
              onClick={() => tap(place)}
            />
          ))}
        </Board>
        {fullSeat && (
          <p role="alert" className="small position-complaint">
            {t('allPlaced', { seat: fullSeat })}
          </p>
        )}
      </BoardFrame>
      <div className="stack">
        <div className="stack tight">
          <Choice
            label={t('brush')}
            options={[...SEATS, 'remove' as const]}
            value={brush}
            labelOf={(it) => t(`brush-${it}`)}
            onChange={setBrush}
          />
          <div className="row">
            <button
              type="button"
              className="button compact"
              onClick={() => set({ ...position, sides: EMPTY })}
            >
              {t('clear')}
            </button>
            <button
              type="button"
              className="button compact"
              onClick={() => set({ ...position, sides: openingPosition(variant).sides })}
            >
              {t('start')}
            </button>
          </div>
          <p className="small muted">{t('borneOff')}</p>
        </div>
        <VariantChoice value={variant} onChange={(other) => set(openingPosition(other))} />
        <TermsFields position={position} onChange={set} />
        {error && <PositionProblem error={error} />}
        <div className="row">
          <button type="button" className="button primary" onClick={finish}>
            {t('analyse')}
          </button>
          <button type="button" className="button" onClick={onCancel}>
            {table('cancel')}
          </button>
        </div>
      </div>
    </div>
  );
}
