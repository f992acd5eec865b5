import './board-frame.css';
import type { CSSProperties, ReactNode } from 'react';
import type { View } from '../board/geometry.js';

/** Keeps a board small enough to be seen whole. */
export function BoardFrame({ view: { shape }, children }: { view: View; children: ReactNode }): ReactNode {
  return (
    <div className="board-frame" style={{ '--aspect': shape.width / shape.height } as CSSProperties}>
      {children}
    </div>
  );
}
