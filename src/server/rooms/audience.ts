import { CLOSE } from '../../protocol/index.js';
import type { Seat } from '../../rules/index.js';
import type { EntryRow } from '../../store/change.js';
import { newsOf, updateFrame } from './frames.js';
import type { Ledger } from './ledger.js';

/** A socket, as a room sees it. */
export interface Peer {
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

  /** Closes sockets whose seat has since been taken by a newer one, on any node. */
  dismissReplaced({ holders }: Ledger): void {
    for (const [peer, { seat, since }] of this) {
      if (seat && (holders[seat]?.position ?? 0) > since) this.replace(peer);
    }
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
