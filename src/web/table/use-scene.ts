import type { GameStory } from '../../formats/story.js';
import type { Table } from '../../game/match/index.js';
import { facesOf } from './draft.js';
import { cubeOf, diceOf, lastMoveOf, type Scene, sidesOf, turnsOf } from './position.js';
import { turnId } from './use-draft.js';
import { usePlayback } from './use-playback.js';
import type { OwnTurn } from './use-turn.js';

/** How faint the dice of a finished turn are drawn. */
const SPENT = 0.8;

/** The game as it stands, with the move in the making, and whether the last move is still being shown. */
export function useScene(
  table: Table,
  game: GameStory | undefined,
  { draft, lastByHand }: OwnTurn,
): { scene: Scene; isMoving: boolean } {
  const turns = turnsOf(game);
  const latest = turns.at(-1);
  const lastPlayed = turns.findLast(({ steps }) => steps);
  const wasByHand = lastByHand === turnId(game?.game ?? 0, (lastPlayed?.number ?? 0) - 1);
  const playback = usePlayback(lastPlayed, wasByHand);
  const isMoving = playback !== undefined;
  const dice =
    latest && (isMoving || !game?.end) ? diceOf(latest, latest.steps && !isMoving ? SPENT : 0) : undefined;
  const scene = {
    sides: draft?.previous ? sidesOf(draft.turn.position, table.turn) : (playback ?? table.sides),
    cube: game?.end ? table.cube : cubeOf(table),
    dice: dice && draft ? { ...dice, faces: facesOf(draft) } : dice,
    lastMove: draft?.previous || isMoving ? undefined : lastMoveOf(lastPlayed),
  };
  return { scene, isMoving };
}
