import { memo, type ReactNode } from 'react';
import {
  asSeen,
  barBox,
  CHECKER_SIZE,
  centreOf,
  halfBox,
  POINTS,
  pointBox,
  trayBox,
  type View,
} from './geometry.js';

/** A point with slightly hollow sides and a diamond at its tip, as on an inlaid board. */
function Point({ view, point }: { view: View; point: number }): ReactNode {
  const { shape } = view;
  const box = asSeen(view, pointBox(shape, point));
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
        fontSize={shape.band * 0.66}
      >
        {point}
      </text>
    </>
  );
}

/** The empty board. */
export const Surface = memo(function Surface(view: View): ReactNode {
  const { shape } = view;
  const halves = [asSeen(view, halfBox(shape, 'left')), asSeen(view, halfBox(shape, 'right'))];
  const hinge = centreOf(asSeen(view, barBox(shape)));
  return (
    <>
      {/* Light and shadow alone, so that one gradient serves every colour. */}
      <radialGradient id="gloss" cx=".36" cy=".28" r=".85">
        <stop stopColor="#fff" stopOpacity=".22" />
        <stop offset=".5" stopColor="#888" stopOpacity="0" />
        <stop offset="1" stopOpacity=".16" />
      </radialGradient>
      <rect className="frame" width={shape.width} height={shape.height} />
      {halves.map((half) => (
        <rect key={half.x} className="field-half" {...half} />
      ))}
      {POINTS.map((point) => (
        <Point key={point} view={view} point={point} />
      ))}
      {halves.map((half) => (
        <rect key={half.x} className="field-edge" {...half} />
      ))}
      <path className="seam" d={`M${hinge.x} 0V${shape.height}`} />
      <rect className="tray" rx={5} {...asSeen(view, trayBox(shape, true))} />
      <rect className="tray" rx={5} {...asSeen(view, trayBox(shape, false))} />
    </>
  );
});
