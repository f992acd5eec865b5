import { useMemo, useState } from 'react';
import { positionOf, type Table } from '../../match/index.js';
import type { Seat } from '../../rules/index.js';
import { beginEntry, type Entry } from './move-entry.js';

/** The seat's move in the making, while it has dice to play. It outlasts any event that leaves the turn as it is. */
export function useEntry(
  table: Table,
  game: number,
  seat: Seat | null,
): [Entry | undefined, (entry: Entry) => void] {
  const roll = table.turn === seat ? table.roll : null;
  const turnId = roll && `${game}:${table.turnsPlayed}`;
  // biome-ignore lint/correctness/useExhaustiveDependencies: the id stands for the position and the roll
  const start = useMemo(
    () => (roll ? beginEntry(table.variant, positionOf(table, table.turn), roll) : undefined),
    [turnId],
  );
  const [edited, setEdited] = useState<{ start: Entry | undefined; entry: Entry }>();
  return [edited && edited.start === start ? edited.entry : start, (entry) => setEdited({ start, entry })];
}
