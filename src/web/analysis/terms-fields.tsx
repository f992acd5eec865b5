import type { ReactNode } from 'react';
import { POSITION_LIMITS } from '../../engine/analysis/check-position.js';
import type { MatchPosition } from '../../engine/analysis/match-position.js';
import { withTerms } from '../../engine/analysis/set-up.js';
import { SEATS, withSeat } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import { Select, Toggle } from '../ui/fields.js';
import { DiceSelect } from './dice-select.js';
import { useSeatNames } from './seat-names.js';
import { analysisText } from './text.js';

const below = (limit: number): number[] => [...Array(limit).keys()];
const CUBES = below(Math.log2(POSITION_LIMITS.cube) + 1).map((power) => 2 ** power);

interface TermsFieldsProps {
  readonly position: MatchPosition;
  onChange(position: MatchPosition): void;
}

/** All of a position but its checkers. */
export function TermsFields({ position, onChange }: TermsFieldsProps): ReactNode {
  const [t, names] = [useText(analysisText), useSeatNames()];
  const { turn, cube, length, score, crawford, jacoby } = position;
  const change = (terms: Parameters<typeof withTerms>[1]): void => onChange(withTerms(position, terms));
  // A cube that has been turned has an owner.
  const cubeAt = (value: number): MatchPosition['cube'] => ({
    value,
    owner: value === 1 ? null : (cube?.owner ?? turn),
  });
  return (
    <>
      <div className="analysis-fields">
        <Select
          label={t('turn')}
          options={SEATS}
          value={turn}
          labelOf={(seat) => names[seat]}
          onChange={(seat) => onChange({ ...position, turn: seat })}
        />
        <DiceSelect position={position} onChange={onChange} />
        <Select
          label={t('cube')}
          options={[null, ...CUBES]}
          value={cube?.value ?? null}
          labelOf={(value) => (value ? String(value) : t('noCube'))}
          onChange={(value) => change({ cube: value ? cubeAt(value) : null })}
        />
        {cube && (
          <Select
            label={t('owner')}
            options={[null, ...SEATS]}
            value={cube.owner}
            labelOf={(seat) => (seat ? names[seat] : t('middle'))}
            onChange={(owner) => change({ cube: { ...cube, owner } })}
          />
        )}
      </div>
      <Select
        label={t('length')}
        options={below(POSITION_LIMITS.length + 1)}
        value={length}
        labelOf={(points) => (points > 0 ? String(points) : t('money'))}
        onChange={(points) => change({ length: points })}
      />
      {length > 1 && (
        <div className="analysis-fields">
          {SEATS.map((seat) => (
            <Select
              key={seat}
              label={t('scoreOf', { seat })}
              options={below(length)}
              value={score[seat]}
              labelOf={String}
              onChange={(points) => change({ score: withSeat(score, seat, points) })}
            />
          ))}
        </div>
      )}
      {(crawford || (cube && length > 1 && Math.max(score.white, score.black) === length - 1)) && (
        <Toggle
          label={t('crawford')}
          checked={crawford}
          onChange={(on) => onChange({ ...position, crawford: on })}
        />
      )}
      {cube && length === 0 && (
        <Toggle
          label={t('jacoby')}
          checked={jacoby}
          onChange={(on) => onChange({ ...position, jacoby: on })}
        />
      )}
    </>
  );
}
