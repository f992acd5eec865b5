import type { ReactNode } from 'react';
import { checkersOn, OFF, type Seat } from '../../game/rules/index.js';
import { CheckerFace, type Held, RADIUS, translate } from '../board/checkers.js';
import { centreOf, checkerSpot, diceBox, placeBox, type View } from '../board/geometry.js';
import { type MoveDraft, originsOf, reachable } from './draft.js';
import { type Gesture, pointToMake } from './lessons.js';

interface HintsProps {
  readonly view: View;
  readonly seat: Seat;
}

interface MoveHintsProps extends HintsProps {
  readonly draft: MoveDraft;
  readonly pointedAt: number | undefined;
  readonly held: Held | undefined;
}

/** Rings on the checkers that can move, and dots where the one under the pointer can go. */
export function MoveHints({ view, seat, draft, pointedAt, held }: MoveHintsProps): ReactNode {
  const { own } = draft.turn.position;
  const from = held?.from ?? pointedAt;
  const targets = from === undefined ? [] : [...reachable(draft, from).keys()];
  return (
    <>
      {(held ? [] : originsOf(draft)).map((place) => {
        const { x, y } = checkerSpot(view, seat, place, checkersOn(own, place) - 1);
        return <circle key={`${x} ${y}`} className="movable" cx={x} cy={y} r={RADIUS - 1} />;
      })}
      {targets.map((place) => {
        if (place === OFF)
          return <rect key={place} className="target" rx={5} {...placeBox(view, seat, OFF)} />;
        const { x, y } = checkerSpot(view, seat, place, checkersOn(own, place));
        return <circle key={place} className="target" cx={x} cy={y} r={RADIUS / 2.4} />;
      })}
      {held && (
        <g style={translate(held.at)}>
          <CheckerFace seat={seat} />
        </g>
      )}
    </>
  );
}

/** Two blank dice where the player's will land, to be tapped. */
export function UnthrownDice({ view, seat }: HintsProps): ReactNode {
  const { x, y } = centreOf(diceBox(view, seat));
  const size = view.shape.dieSize;
  return [-0.625, 0.625].map((shift) => (
    <g key={shift} className={`unthrown ${seat}`} style={translate({ x: x + shift * size, y })}>
      <rect x={-size / 2} y={-size / 2} width={size} height={size} rx={size / 5} />
      <text fontSize={size * 0.6}>?</text>
    </g>
  ));
}

/** Shows where to make the gesture that is being taught. */
export function LessonMark(props: HintsProps & { lesson: Gesture; draft: MoveDraft | undefined }): ReactNode {
  const { view, seat, lesson, draft } = props;
  if (lesson === 'move' || !draft) return null;
  const place = lesson === 'point' ? pointToMake(draft) : lesson === 'bearOff' ? OFF : undefined;
  const box = place === undefined ? diceBox(view, seat) : placeBox(view, seat, place);
  return <rect className="taught" rx={16} {...box} />;
}
