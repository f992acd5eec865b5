import {
  commitmentTo,
  type FullAddress,
  type SchemeName,
  SEQUENCE_N,
  type Sequence,
} from '../../game/dice/index.js';
import type { ChainedEvent, EventOf } from '../../game/protocol/index.js';
import type { CheckedHistory } from '../../game/record/checked-history.js';
import type { Seat } from '../../game/rules/index.js';
import { differs, type Mismatch } from '../findings.js';
import { phrase } from '../report/messages.js';

/** What the events announce of one game, for the other files to be checked against. */
export interface AnnouncedGame extends FullAddress {
  readonly gameId: number;
  readonly scheme: SchemeName;
  readonly committed: Partial<Record<Seat, EventOf<'committed'> & ChainedEvent>>;
  readonly uploaded: Partial<Record<Seat, EventOf<'uploaded'>>>;
  readonly revealed: EventOf<'revealed'>[];
  /** Under sealed dice: the keys to the players' files. */
  readonly keys: Partial<Record<Seat, string>>;
  sealed?: EventOf<'archive-sealed'>;
  firstThrowSeq?: number;
  readonly firstSeq: number;
  lastSeq: number;
}

export function announcedGamesOf({ events, state }: CheckedHistory): AnnouncedGame[] {
  const announcedGames: AnnouncedGame[] = [];
  for (const event of events) {
    if (event.type === 'game-opened')
      announcedGames.push({
        id: state.terms.id,
        match: state.terms.number,
        scheme: state.terms.dice,
        game: event.game,
        gameId: event.gameId,
        committed: {},
        uploaded: {},
        revealed: [],
        keys: {},
        firstSeq: event.seq,
        lastSeq: 0,
      });
    const announced = announcedGames.at(-1);
    if (!announced) continue;
    announced.lastSeq = event.seq;
    if (event.type === 'committed') announced.committed[event.seat] ??= event;
    if (event.type === 'uploaded') announced.uploaded[event.seat] ??= event;
    if (event.type === 'revealed') announced.revealed.push(event);
    if (event.type === 'key-given')
      Object.assign(announcedGames[event.game - 1]?.keys ?? {}, { [event.seat]: event.fileKey });
    if (event.type === 'archive-sealed') announced.sealed ??= event;
    if (event.type === 'drawn') announced.firstThrowSeq ??= event.seq;
  }
  return announcedGames;
}

/** Under sealed dice, a seat's sequence as far as it was opened in play. */
export function openedBy({ revealed }: AnnouncedGame, seat: Seat): Sequence {
  return revealed.flatMap((event) => (event.seat === seat && event.throws) || []).join(' ');
}

export function sequenceMismatch(
  announced: AnnouncedGame,
  seat: Seat,
  sequence: Sequence,
): Mismatch | undefined {
  const committed = announced.committed[seat]?.commitment ?? phrase('nothing');
  const mismatch = differs(
    'wrong-commitment',
    committed,
    commitmentTo(announced, seat, SEQUENCE_N, sequence),
  );
  return mismatch && { ...mismatch, reason: phrase('other-sequence', { seat }) };
}
