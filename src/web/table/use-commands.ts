import { useEffect, useEffectEvent, useState } from 'react';
import { diceWait, type MatchState } from '../../game/match/index.js';
import type { MatchCommand } from '../../game/protocol/index.js';
import { useAction } from '../ui/use-action.js';

/** Whether the player chose a command, or the table did it for them. */
export type Author = 'player' | 'table';

/** Resolves once the state shows the command's effect. A rejection is shown to the player. */
export type Send = (command: MatchCommand, by: Author) => Promise<void>;

export interface Commands {
  readonly isPending: boolean;
  /** Why the latest command failed, until the match moves on. */
  readonly error: unknown;
  /** For a step of the turn. While one is unanswered, another is only the same tap again. */
  act(command: MatchCommand, by?: Author): void;
  /** For what may be said at any moment, such as a resignation. It goes after whatever is under way. */
  actNext(command: MatchCommand): void;
}

export function useCommands(state: MatchState, send: Send): Commands {
  const { isPending, error, run } = useAction();
  const [sentAt, setSentAt] = useState(0);
  const [waiting, setWaiting] = useState<MatchCommand>();
  const dispatch = (command: MatchCommand, by: Author): void => {
    setSentAt(state.seq);
    run(() => send(command, by));
  };

  // A throw that lacks the opponent's share is still under way, though leaving the match need not wait for them.
  const isClear = !isPending && (waiting?.type === 'resign-match' || !diceWait(state));
  const sendWaiting = useEffectEvent((command: MatchCommand): void => {
    setWaiting(undefined);
    dispatch(command, 'player');
  });
  useEffect(() => {
    if (waiting && isClear) sendWaiting(waiting);
  }, [waiting, isClear]);

  return {
    isPending,
    error: sentAt === state.seq ? error : undefined,
    act: (command, by = 'player') => void (isPending || dispatch(command, by)),
    actNext: setWaiting,
  };
}
