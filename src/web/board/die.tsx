import './board.css';
import type { ReactNode } from 'react';
import type { Seat } from '../../game/rules/index.js';

/** The pips of each face, as cells of a three by three grid. */
const PIP_CELLS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

interface DieProps {
  readonly value: number;
  readonly seat: Seat;
}

/** A face of side 100, around the origin. */
export function DieFace({ value, seat, hasShade }: DieProps & { hasShade?: boolean }): ReactNode {
  return (
    <g className={`die ${seat}`}>
      {hasShade && <rect className="shade" x={-48} y={-42} width={96} height={96} rx={20} />}
      <rect className="die-body" x={-48} y={-48} width={96} height={96} rx={20} />
      {PIP_CELLS[value - 1]?.map((cell) => (
        <circle key={cell} cx={((cell % 3) - 1) * 24} cy={(Math.floor(cell / 3) - 1) * 24} r={9.5} />
      ))}
    </g>
  );
}

/** A die in a line of text. */
export function Die(die: DieProps): ReactNode {
  return (
    <svg className="inline-die" viewBox="-52 -52 104 104" role="img" aria-label={String(die.value)}>
      <DieFace {...die} />
    </svg>
  );
}
