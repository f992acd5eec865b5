import { useEffect, useEffectEvent, useState } from 'react';
import { diceWait, type MatchState } from '../../game/match/index.js';
import type { MatchCommand } from '../../game/protocol/index.js';
import { useAction } from '../ui/use-action.js';

/** Resolves once the state shows the command's effect. A rejection is shown to the player. */
export type Send = (command: MatchCommand) => Promise<void>;

export interface Commands {
  /** What has been sent, and has had no answer yet. */
  readonly pending: MatchCommand | undefined;
  /** Why the latest command failed, until the match moves on. */
  readonly error: unknown;
  /** For a step of the turn. While one is unanswered, another is only the same tap again. */
  act(command: MatchCommand): void;
  /** For what may be said at any moment, such as a resignation. It goes after whatever is under way. */
  actNext(command: MatchCommand): void;
}

export function useCommands(state: MatchState, send: Send): Commands {
  const { isPending, error, run } = useAction();
  const [sent, setSent] = useState<{ command: MatchCommand; seq: number }>();
  const [waiting, setWaiting] = useState<MatchCommand>();
  const dispatch = (command: MatchCommand): void => {
    setSent({ command, seq: state.seq });
    run(() => send(command));
  };

  // A throw that lacks the opponent's share is still under way, though leaving the match need not wait for them.
  const isClear = !isPending && (waiting?.type === 'resign-match' || !diceWait(state));
  const sendWaiting = useEffectEvent((command: MatchCommand): void => {
    setWaiting(undefined);
    dispatch(command);
  });
  useEffect(() => {
    if (waiting && isClear) sendWaiting(waiting);
  }, [waiting, isClear]);

  return {
    pending: isPending ? sent?.command : undefined,
    error: sent?.seq === state.seq ? error : undefined,
    act: (command) => void (isPending || dispatch(command)),
    actNext: setWaiting,
  };
}
