import { useState } from 'react';
import type { MatchState } from '../../game/match/index.js';
import type { MatchCommand } from '../../game/protocol/index.js';
import { useAction } from '../ui/use-action.js';
import { withPlay } from './draft.js';
import type { Deed, OwnTurn } from './use-turn.js';

export interface Hint {
  readonly ask: Deed;
  /** What was advised for the game as it stands. */
  readonly command: MatchCommand | undefined;
  readonly error: unknown;
}

/** Asks for the best thing to do. A move is made on the board, for the player to confirm or undo. */
export function useHint(
  { seq }: MatchState,
  { draft, move }: OwnTurn,
  advise: (() => Promise<MatchCommand | undefined>) | undefined,
): Hint {
  const { isPending, error, run } = useAction();
  const [given, setGiven] = useState<{ seq: number; command: MatchCommand | undefined }>();
  const ask = async (): Promise<void> => {
    const command = await advise?.();
    setGiven({ seq, command });
    if (command?.type === 'play' && draft) move?.(withPlay(draft, command.steps));
  };
  const command = given?.seq === seq ? given.command : undefined;
  const isOnBoard = command?.type !== 'play' || command.steps.join() === draft?.turn.steps.join();
  return {
    ask: advise && !isPending ? () => run(ask) : undefined,
    command: isOnBoard ? command : undefined,
    error,
  };
}
