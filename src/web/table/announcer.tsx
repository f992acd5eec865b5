import type { ReactNode } from 'react';
import type { GameStory } from '../../formats/story.js';
import { decidingDice } from '../../game/match/index.js';
import { useText } from '../i18n.js';
import { tableText } from './text.js';
import { describeDraw, describeEnd, type Names, speak } from './wording.js';

/** Events that arrive together are all read; older lines are of no use. */
const LINES_KEPT = 4;

/** Reads out each draw, roll, move, call and result as it is added. */
export function Announcer({ game, names }: { game: GameStory | undefined; names: Names }): ReactNode {
  const t = useText(tableText);
  const lines = new Map<string, string | undefined>();
  for (const round of game?.draw ?? []) {
    const { white, black } = decidingDice(round.throws);
    lines.set(`draw ${round.seq}`, `${t('draw')}: ${white}, ${black}. ${describeDraw(t, names, round)}.`);
  }
  for (const action of game?.actions.slice(-LINES_KEPT) ?? []) {
    if (action.type === 'turn') lines.set(`roll ${action.seq}`, speak(t, names, { ...action, steps: null }));
    if (action.type !== 'turn' || action.steps) lines.set(`act ${action.seq}`, speak(t, names, action));
  }
  if (game?.end) lines.set(`end ${game.game}`, describeEnd(t, names, game));
  return (
    <div className="visually-hidden announcer" aria-live="polite">
      {[...lines].slice(-LINES_KEPT).map(([id, line]) => (
        <p key={id}>{line}</p>
      ))}
    </div>
  );
}
