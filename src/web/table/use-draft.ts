import { useMemo, useState } from 'react';
import { positionOf, type Table } from '../../game/match/index.js';
import type { Seat } from '../../game/rules/index.js';
import { beginDraft, type MoveDraft } from './draft.js';

export function turnId(game: number, turnsPlayed: number): string {
  return `${game}:${turnsPlayed}`;
}

/** The seat's move in the making, while it has dice to play. It outlasts any event that leaves the turn as it is. */
export function useDraft(
  table: Table,
  game: number,
  seat: Seat | null,
): [MoveDraft | undefined, (draft: MoveDraft) => void] {
  const roll = table.turn === seat ? table.roll : null;
  const id = roll && turnId(game, table.turnsPlayed);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the id stands for the position and the roll
  const start = useMemo(
    () => (roll ? beginDraft(table.variant, positionOf(table, table.turn), roll) : undefined),
    [id],
  );
  const [edited, setEdited] = useState<{ start: MoveDraft | undefined; draft: MoveDraft }>();
  return [edited && edited.start === start ? edited.draft : start, (draft) => setEdited({ start, draft })];
}
