import { CLOSE, type Note, type Refusal } from '../../../game/protocol/index.js';
import type { Seat } from '../../../game/rules/index.js';
import { SMALL_BYTES } from '../../node/fair-queue.js';
import type { ReadonlyMatch } from '../authority/authority.js';
import type { PlayServices } from '../context.js';
import type { EntryRow } from '../store/change.js';
import { newsOf, refusedFrame, timeFrame, updateFrame, welcomeFrame } from './frames.js';

/** A socket, as a room sees it. */
export interface Peer {
  readonly isOpen: boolean;
  readonly address: string;
  greet(welcome: Buffer): void;
  send(frame: string): void;
  close(code: number, reason: string): void;
}

export interface Place {
  /** Null for a spectator. */
  readonly seat: Seat | null;
  /** The position of the log when the socket came in. */
  readonly since: number;
  isWelcomed: boolean;
  /** Rows that wait for the welcome to go out, or for a spectator's turn in the fair queue. */
  held: EntryRow[];
}

/** Who asked for a change, and the id under which they wait for the answer. */
export interface Asker {
  readonly peer: Peer;
  readonly id: string;
}

const isChat = ({ type }: Note): boolean => type === 'chat';

/** The sockets in one room on this node. Players hear of a change at once, and spectators when there is time. */
export class Audience {
  readonly #services: PlayServices;
  readonly #match: ReadonlyMatch;
  readonly #places = new Map<Peer, Place>();

  constructor(services: PlayServices, match: ReadonlyMatch) {
    this.#services = services;
    this.#match = match;
  }

  get isEmpty(): boolean {
    return this.#places.size === 0;
  }

  get players(): Peer[] {
    return [...this.#places].flatMap(([peer, { seat }]) => (seat ? [peer] : []));
  }

  placeOf(peer: Peer): Readonly<Place> | undefined {
    return this.#places.get(peer);
  }

  isSeated(seat: Seat): boolean {
    return [...this.#places.values()].some((place) => place.seat === seat);
  }

  /**
   * Puts a socket in its place at once, closing any other that sat there. Resolves when it has been sent
   * the match as it stood at that moment, from the event after `after`.
   */
  async admit(peer: Peer, seat: Seat | null, after: number): Promise<void> {
    const { history, fairQueue } = this.#services;
    const { ledger, row } = this.#match;
    for (const [other, place] of this.#places) if (seat && seat === place.seat) this.#replace(other);
    const place: Place = { seat, since: ledger.position, isWelcomed: false, held: [] };
    this.#places.set(peer, place);

    const { paused } = this.#match.moment();
    const latest = { seq: ledger.state.seq, hash: ledger.hash };
    const notes = ledger.notes.filter((note) => this.#readsChat(place) || !isChat(note));
    // A player does not queue behind the spectators of their address.
    const asker = seat ? `${row.number} ${seat}` : peer.address;
    const greet = (backlog: Buffer): void => {
      if (!peer.isOpen) return;
      peer.greet(welcomeFrame({ seat, latest, now: this.#match.moment().now, paused, notes }, backlog));
      place.isWelcomed = true;
      this.#release(peer, place);
    };
    try {
      const backlog = await history.recent(asker, {
        match: row.number,
        after,
        upTo: after < latest.seq ? place.since : 0,
      });
      const bytes = notes.reduce(
        (sum, note) => sum + (note.type === 'chat' ? note.text.length : 0),
        backlog.length,
      );
      if (seat && bytes <= SMALL_BYTES) greet(backlog);
      else await fairQueue.run(asker, () => greet(backlog), bytes);
    } catch (error) {
      this.remove(peer);
      throw error;
    }
  }

  remove(peer: Peer): void {
    this.#places.delete(peer);
  }

  /** Sends a socket away for good, with the reason. */
  expel(peer: Peer, refusal: Refusal): void {
    this.remove(peer);
    peer.send(refusedFrame(refusal));
    peer.close(CLOSE.refused, refusal.code);
  }

  /** Tells of stored rows, after closing the sockets that these have unseated. */
  tell(rows: readonly EntryRow[], asker?: Asker): void {
    if (this.isEmpty) return;
    const news = newsOf(rows);
    const frame = updateFrame(news);
    for (const [peer, place] of this.#places) {
      if (!this.#keepsPlace(peer, place)) continue;
      if (place.seat && place.isWelcomed) {
        peer.send(peer === asker?.peer ? updateFrame(news, asker.id) : frame);
        continue;
      }
      const needsTurn = place.isWelcomed && place.held.length === 0;
      place.held.push(...rows);
      if (needsTurn)
        this.#services.fairQueue
          .run(peer.address, () => this.#release(peer, place))
          .catch(() => this.#release(peer, place));
    }
  }

  tellTime(peers: Iterable<Peer> = this.#places.keys()): void {
    for (const peer of peers) {
      const place = this.#places.get(peer);
      if (!place?.isWelcomed) continue;
      // Downtime counts from the latest event, so the socket must have that first.
      this.#release(peer, place);
      peer.send(timeFrame(this.#match.moment()));
    }
  }

  dismiss(code: number, reason: string): void {
    for (const peer of this.#places.keys()) peer.close(code, reason);
  }

  #readsChat({ seat }: Place): boolean {
    return seat !== null || !this.#match.row.privateChat;
  }

  #release(peer: Peer, place: Place): void {
    const held = place.held.splice(0);
    const rows = this.#readsChat(place)
      ? held
      : held.filter(({ seq, body }) => seq !== null || !isChat(JSON.parse(body)));
    if (rows.length > 0) peer.send(updateFrame(newsOf(rows)));
  }

  /**
   * Not if its seat has since been taken by a newer socket, on any node. One whose seat was vacated,
   * by a node that took this one for dead, is asked to reconnect, so that its opponent sees it back.
   */
  #keepsPlace(peer: Peer, { seat, since }: Place): boolean {
    const holder = seat && this.#match.ledger.seats[seat].holder;
    if (!holder) return true;
    if (holder.position > since) this.#replace(peer);
    else if (holder.hasLeft) peer.close(CLOSE.tryLater, 'Please reconnect.');
    return holder.position <= since;
  }

  #replace(peer: Peer): void {
    this.remove(peer);
    peer.close(CLOSE.replaced, 'This seat was opened somewhere else.');
  }
}
