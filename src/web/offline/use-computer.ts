import { useEffect, useState } from 'react';
import { COMPUTER, type OfflineMatch, sendCommand } from '../../offline/index.js';
import { commandFor, type Strategy } from '../../sdk/strategy.js';
import { pause, startComputer } from '../computer/computer.js';
import { changeMatch } from './saved-match.js';

/** Plays the computer's seat. Gives the reason if it cannot. */
export function useComputer({ level, state }: OfflineMatch): Error | undefined {
  const [strategy, setStrategy] = useState<Strategy>();
  const [failure, setFailure] = useState<Error>();

  useEffect(() => {
    const life = new AbortController();
    setStrategy(startComputer(level, life.signal));
    return () => life.abort();
  }, [level]);

  useEffect(() => {
    if (!strategy || state.stage !== 'play') return undefined;
    let isWanted = true;
    const act = async (): Promise<void> => {
      const [command] = await Promise.all([commandFor(state.table, COMPUTER, strategy), pause()]);
      if (!command || !isWanted) return;
      await changeMatch((match) => (match.state === state ? sendCommand(match, COMPUTER, command) : match));
    };
    act().catch(setFailure);
    return () => {
      isWanted = false;
    };
  }, [strategy, state]);

  return failure;
}
