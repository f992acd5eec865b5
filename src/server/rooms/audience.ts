import { CLOSE } from '../../protocol/index.js';
import type { Seat } from '../../rules/index.js';
import type { EntryRow } from '../../store/matches/change.js';
import { newsOf, updateFrame } from './frames.js';
import type { Ledger } from './ledger.js';

/** A socket, as a room sees it. */
export interface Peer {
  readonly isOpen: boolean;
  send(frame: string): void;
  close(code: number, reason: string): void;
}

export interface Place {
  /** Null for a spectator. */
  readonly seat: Seat | null;
  /** The position of the log when the socket came in. */
  readonly since: number;
}

/** Who asked for a change, and the id under which they wait for the answer. */
export interface Asker {
  readonly peer: Peer;
  readonly id: string;
}

/** The sockets in one room on this node. */
export class Audience extends Map<Peer, Place> {
  broadcast(rows: readonly EntryRow[], asker?: Asker): void {
    const news = newsOf(rows);
    const frame = updateFrame(news);
    for (const peer of this.keys()) peer.send(peer === asker?.peer ? updateFrame(news, asker.id) : frame);
  }

  /**
   * Closes sockets whose seat has since been taken by a newer one, on any node. One whose seat was vacated,
   * by a node that took this one for dead, is asked to reconnect, so that its opponent sees it back.
   */
  dismissReplaced({ holders, takenAt }: Ledger): void {
    for (const [peer, { seat, since }] of this) {
      if (!seat) continue;
      if (takenAt[seat] > since) this.replace(peer);
      else if (takenAt[seat] === since && !holders[seat]) peer.close(CLOSE.tryLater, 'Please reconnect.');
    }
  }

  isSeated(seat: Seat): boolean {
    return [...this.values()].some((place) => place.seat === seat);
  }

  /** Puts a socket in its place, and closes any other that sat there. */
  admit(newcomer: Peer, place: Place): void {
    for (const [peer, { seat }] of this) if (seat && seat === place.seat) this.replace(peer);
    this.set(newcomer, place);
  }

  private replace(peer: Peer): void {
    this.delete(peer);
    peer.close(CLOSE.replaced, 'This seat was opened somewhere else.');
  }
}
