import type { ReactNode } from 'react';
import type { GameStory } from '../../formats/story.js';
import { opponentOf } from '../../game/rules/index.js';
import { centreOf, cover, diceBox, type View } from '../board/geometry.js';
import { useText } from '../i18n.js';
import { DrawDice } from './move-list.js';
import { tableText } from './text.js';
import { describeDraw, type Names } from './wording.js';

/** Every round of the draw, on the half of the board that the starter's dice leave free. */
export function DrawCard({ view, game, names }: { view: View; game: GameStory; names: Names }): ReactNode {
  const t = useText(tableText);
  const centre = centreOf(diceBox(view, opponentOf(game.table.turn)));
  const { left, top } = cover(view.shape, { ...centre, width: 0, height: 0 });
  return (
    <ol className="draw-card" style={{ left, top }} aria-label={t('draw')}>
      {game.draw.map((round, index) => (
        <li key={round.seq} style={{ animationDelay: `${index * 0.35}s` }}>
          <DrawDice round={round} />
          <span>{describeDraw(t, names, round)}</span>
        </li>
      ))}
    </ol>
  );
}
