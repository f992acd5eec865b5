import { useEffect, useRef } from 'react';
import { commandFor, type Strategy } from '../../client/strategy.js';
import type { Table } from '../../match/index.js';
import { PLAYER, withHelp } from '../../offline/index.js';
import type { MatchCommand } from '../../protocol/index.js';
import { startComputer } from '../computer/computer.js';
import { changeMatch } from './saved-match.js';

/** What the expert would do in the player's place. It starts when first asked, and the journal is told. */
export function useAdviser(): (table: Table) => Promise<MatchCommand | undefined> {
  const expert = useRef<() => Strategy>(undefined);
  useEffect(() => {
    const life = new AbortController();
    let started: Strategy | undefined;
    expert.current = () => {
      started ??= startComputer('expert', life.signal);
      return started;
    };
    return () => life.abort();
  }, []);
  return async (table) => {
    await changeMatch(withHelp);
    return expert.current && commandFor(table, PLAYER, expert.current());
  };
}
