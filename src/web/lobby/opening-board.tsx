import type { ReactNode } from 'react';
import { bySeat, rulesOf } from '../../game/rules/index.js';
import { Board, useView } from '../board/board.js';
import { WIDE } from '../board/geometry.js';
import { useText } from '../i18n.js';
import { useMatchOptions } from './match-options.js';
import { lobbyText } from './text.js';

const FACES = [6, 5].map((value) => ({ value, spent: 0 }));

/** The chosen game, set up on the player's own board. */
export function OpeningBoard(): ReactNode {
  const t = useText(lobbyText);
  const variant = useMatchOptions((options) => options.variant);
  const view = useView(variant, 'white');
  return (
    <div className="opening-board">
      <Board
        view={{ ...view, shape: WIDE }}
        label={t('openingBoard')}
        sides={bySeat(() => rulesOf(variant).start)}
        dice={{ id: 0, seat: 'white', faces: FACES }}
      />
    </div>
  );
}
