import type { ReactNode } from 'react';
import type { MatchPosition } from '../../engine/analysis/match-position.js';
import { bySeat, pipCount } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import { analysisText } from './text.js';

/** Whose decision it is, and all that the board does not show. */
export function PositionFacts({ position }: { position: MatchPosition }): ReactNode {
  const t = useText(analysisText);
  const { sides, turn: seat, roll, isDoubled, cube, length, score, crawford, jacoby } = position;
  const facts = [
    length > 0 ? t('matchScore', { length, ...score }) : t('money'),
    crawford && t('crawford'),
    jacoby && t('jacoby'),
    !cube && t('noCube'),
    t(
      'pips',
      bySeat((each) => pipCount(sides[each])),
    ),
  ];
  return (
    <div>
      <h2>
        {roll
          ? t('toPlay', { seat, roll: roll.join('-') })
          : t(isDoubled ? 'hasDoubled' : 'onRoll', { seat })}
      </h2>
      <p className="small muted">{facts.filter(Boolean).join(' · ')}</p>
    </div>
  );
}
