import { commitmentTo, type GameAddress, SEQUENCE_N, type Sequence } from '../../dice/index.js';
import type { ChainedEvent, EventOf } from '../../protocol/index.js';
import type { Seat } from '../../rules/index.js';
import { differs, type Mismatch } from '../findings.js';

/** The events of one game that the other files are checked against. They have not been judged yet. */
export interface Outline extends GameAddress {
  readonly gameId: number;
  readonly committed: Partial<Record<Seat, EventOf<'committed'> & ChainedEvent>>;
  readonly revealed: EventOf<'revealed'>[];
  sealed?: EventOf<'archive-sealed'>;
  firstThrowSeq?: number;
  lastSeq: number;
}

export function outlinesOf(match: number, events: readonly ChainedEvent[]): Outline[] {
  const outlines: Outline[] = [];
  for (const event of events) {
    if (event.type === 'game-opened')
      outlines.push({
        match,
        game: event.game,
        gameId: event.gameId,
        committed: {},
        revealed: [],
        lastSeq: 0,
      });
    const outline = outlines.at(-1);
    if (!outline) continue;
    outline.lastSeq = event.seq;
    if (event.type === 'committed') outline.committed[event.seat] ??= event;
    if (event.type === 'revealed') outline.revealed.push(event);
    if (event.type === 'archive-sealed') outline.sealed ??= event;
    if (event.type === 'drawn') outline.firstThrowSeq ??= event.seq;
  }
  return outlines;
}

export function sequenceMismatch(outline: Outline, seat: Seat, sequence: Sequence): Mismatch | undefined {
  const committed = outline.committed[seat]?.commitment ?? 'no commitment';
  const mismatch = differs('wrong-commitment', committed, commitmentTo(outline, seat, SEQUENCE_N, sequence));
  return mismatch && { ...mismatch, detail: `The sequence of ${seat} does not match its commitment.` };
}
