import type { PushContext } from '../push/index.js';
import type { MatchClock } from './authority/match-clock.js';
import type { History } from './files/history.js';
import type { FileThreads } from './files/threads.js';
import type { Rooms } from './rooms/rooms.js';
import type { SeatsInPlay } from './seats-in-play.js';
import type { MatchRow } from './store/change.js';
import type { GroupCommit } from './store/group-commit.js';
import type { MatchStore } from './store/match-store.js';

/** A rematch is asked for at the board, and seated like any other match. Each refuses with a `RefusedError`. */
export interface Rematches {
  vet(row: MatchRow): Promise<void>;
  /** Gives the id of the new match, and the same one if it is asked again. */
  open(row: MatchRow): Promise<string>;
}

/** What a room works with. */
export interface PlayServices extends PushContext {
  readonly store: MatchStore;
  readonly commits: GroupCommit;
  readonly matchClock: MatchClock;
  readonly history: History;
  readonly threads: FileThreads;
  readonly seatsInPlay: SeatsInPlay;
  rematches(): Rematches;
}

export interface PlayContext extends PlayServices {
  readonly rooms: Rooms;
}
