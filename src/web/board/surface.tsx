import { memo, type ReactNode } from 'react';
import {
  barBox,
  CHECKER_SIZE,
  centreOf,
  halfBox,
  POINTS,
  pointBox,
  type Shape,
  trayBox,
} from './geometry.js';

/** A point with slightly hollow sides and a diamond at its tip, as on an inlaid board. */
function Point({ shape, point }: { shape: Shape; point: number }): ReactNode {
  const box = pointBox(shape, point);
  const isTop = box.y === shape.band;
  const { x } = centreOf(box);
  const foot = isTop ? box.y : box.y + box.height;
  const length = shape.rows * CHECKER_SIZE - 22;
  const half = box.width / 2 - 2;
  return (
    <>
      <path
        className={point % 2 === 0 ? 'point even' : 'point odd'}
        transform={`translate(${x} ${foot}) scale(1 ${isTop ? 1 : -1})`}
        d={`M${-half} 0Q${-half * 0.62} ${length * 0.5} 0 ${length}Q${half * 0.62} ${length * 0.5} ${half} 0Z
            M0 ${length + 3}l5 8l-5 8l-5 -8Z`}
      />
      <text
        className="point-number"
        x={x}
        y={foot + (isTop ? -0.5 : 0.5) * shape.band}
        fontSize={shape.band * 0.56}
      >
        {point}
      </text>
    </>
  );
}

/** The empty board, and the paints that the pieces share. */
export const Surface = memo(function Surface({ shape }: { shape: Shape }): ReactNode {
  const halves = [halfBox(shape, 'left'), halfBox(shape, 'right')];
  const hinge = centreOf(barBox(shape));
  return (
    <>
      <defs>
        <linearGradient id="walnut" x2="1" y2="1">
          <stop stopColor="#573826" />
          <stop offset="1" stopColor="#382216" />
        </linearGradient>
        <radialGradient id="checker-white" cx=".38" cy=".3" r=".8">
          <stop stopColor="#fffef9" />
          <stop offset="1" stopColor="#e9ddc3" />
        </radialGradient>
        <radialGradient id="checker-black" cx=".38" cy=".3" r=".8">
          <stop stopColor="#4a4645" />
          <stop offset="1" stopColor="#171514" />
        </radialGradient>
      </defs>
      <rect width={shape.width} height={shape.height} fill="url(#walnut)" />
      {halves.map((half) => (
        <rect key={half.x} className="field-half" {...half} />
      ))}
      {POINTS.map((point) => (
        <Point key={point} shape={shape} point={point} />
      ))}
      {halves.map((half) => (
        <rect key={half.x} className="field-edge" {...half} />
      ))}
      <path className="seam" d={`M${hinge.x} 0V${shape.height}`} />
      <rect className="tray" rx={5} {...trayBox(shape, true)} />
      <rect className="tray" rx={5} {...trayBox(shape, false)} />
    </>
  );
});
