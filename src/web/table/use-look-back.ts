import { useState } from 'react';
import type { GameStory } from '../../formats/story.js';

/** Just after one action of a game. Before its first is -1. */
export interface PastPosition {
  readonly game: GameStory;
  readonly index: number;
}

export interface LookBack {
  /** Undefined while the board shows the game as it stands. */
  readonly moment: PastPosition | undefined;
  readonly back: (() => void) | undefined;
  readonly forward: (() => void) | undefined;
  /** Goes to an action by the event that it came from. */
  seek(seq: number): void;
  leave(): void;
}

/** Steps through all the games of a match. A change of `occasion` is something to be seen, and ends the look. */
export function useLookBack(games: readonly GameStory[], occasion: string): LookBack {
  const [chosen, setChosen] = useState<{ position: number; occasion: string }>();
  if (chosen && chosen.occasion !== occasion) setChosen(undefined);
  const moments = games.flatMap((game) =>
    Array.from({ length: game.actions.length + 1 }, (_, count): PastPosition => ({ game, index: count - 1 })),
  );
  const present = moments.length - 1;
  const position = chosen?.position ?? present;
  const goTo = (to: number): void => setChosen(to < present ? { position: to, occasion } : undefined);
  return {
    moment: chosen && moments[position],
    back: position > 0 ? () => goTo(position - 1) : undefined,
    forward: chosen && (() => goTo(position + 1)),
    seek: (seq) => goTo(moments.findIndex(({ game, index }) => game.actions[index]?.seq === seq)),
    leave: () => setChosen(undefined),
  };
}
