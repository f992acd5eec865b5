import { type Command, type Hello, LIMITS, type Note, RefusedError } from '../../protocol/index.js';
import { SEATS, type Seat } from '../../rules/index.js';
import type { Change, MatchRow } from '../../store/matches/change.js';
import { matchesHash } from '../keys/secrets.js';
import type { Services } from '../services.js';
import { Audience, type Peer } from './audience.js';
import { Authority } from './authority.js';
import type { Plan } from './draft.js';
import { ackFrame, timeFrame, welcomeFrame } from './frames.js';
import type { Holder } from './ledger.js';
import type { Occupant } from './open-match.js';
import { planCommand } from './plan-command.js';

const RETRY_MS = 1000;
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

/** One match on one node. It does one thing at a time, in the order asked, and keeps the match's timer. */
export class Room {
  readonly audience = new Audience();
  usedAt = Date.now();

  readonly #services: Services;
  readonly #authority: Authority;
  #queue: Promise<unknown> = Promise.resolve();
  #isRefreshQueued = false;
  #timer: NodeJS.Timeout | undefined;
  #timerAt = Number.POSITIVE_INFINITY;
  #isClosed = false;

  constructor(services: Services, row: MatchRow) {
    this.#services = services;
    this.#authority = new Authority(services, row, (rows, asker) => {
      this.audience.dismissReplaced(this.#authority.ledger);
      this.audience.broadcast(rows, asker);
      this.#wakeAt(this.#authority.deadline());
    });
  }

  get row(): MatchRow {
    return this.#authority.row;
  }

  /** Seats a socket by its token, or lets it watch, and sends it all that it has missed. */
  enter(peer: Peer, { token, after }: Hello): Promise<void> {
    return this.#run(async () => {
      const authority = this.#authority;
      const { ledger } = authority;
      await this.#bringUpToDate();
      const seat = token === undefined ? null : this.#seatOf(token);
      const { node } = this.#services.uptime;
      // The note takes a position in the log, so a command still on its way from the old socket loses its race.
      // A socket that gave up waiting writes none: it would unseat its own successor on another node.
      await authority.transact(({ now }) =>
        seat && peer.isOpen ? this.#note({ type: 'connected', at: now, seat, node }) : undefined,
      );
      if (!peer.isOpen) return this.#bringUpToDate();
      const backlog = await this.#services.store.backlog(this.row.number, after, ledger.position);
      this.audience.admit(peer, { seat, since: ledger.position });
      peer.send(
        welcomeFrame(seat, { seq: ledger.state.seq, hash: ledger.hash }, authority.moment(), backlog),
      );
    });
  }

  leave(peer: Peer): Promise<void> {
    return this.#run(async () => {
      const { seat, since = 0 } = this.audience.get(peer) ?? {};
      this.audience.delete(peer);
      if (seat && !this.#isClosed) await this.#vacate(seat, ({ position }) => position <= since);
    });
  }

  /** Answers the peer if the command is carried out, and rejects if it is not. */
  submit(peer: Peer, id: string, command: Command): Promise<void> {
    return this.#run(async () => {
      const authority = this.#authority;
      const seat = this.audience.get(peer)?.seat;
      if (!seat) throw new RefusedError({ code: 'not-seated', message: 'Only a seated player can do that.' });
      if (command.type === 'sign') {
        const { state, hash } = authority.ledger;
        peer.send(
          ackFrame(id, [this.#services.signer.sign({ match: state.terms.id, seq: state.seq, hash })]),
        );
        return;
      }
      const isAnswered = await authority.transact(
        (moment) =>
          this.audience.has(peer) ? planCommand(this.#services, authority, seat, command, moment) : undefined,
        { asker: { peer, id }, key: `${seat[0]}:${id}` },
      );
      if (!isAnswered && this.audience.has(peer)) peer.send(ackFrame(id));
    });
  }

  /** Joining again with the same token has no second effect. */
  join({ tokenHash, ...black }: Occupant, invite: string | undefined): Promise<void> {
    return this.#run(async () => {
      const { listed, inviteHash, whiteTokenHash } = this.row;
      if (!listed && !matchesHash(invite ?? '', inviteHash)) {
        throw new RefusedError({
          code: 'wrong-invite',
          message: 'This match is private, and that is not its invitation.',
        });
      }
      if (tokenHash === whiteTokenHash) {
        throw new RefusedError({ code: 'wrong-token', message: 'That token already holds the other seat.' });
      }
      await this.#authority.transact(async (moment) => {
        if (this.row.blackTokenHash === tokenHash) return undefined;
        return {
          ...(await this.#authority.plan({ type: 'player-joined', black }, moment)),
          blackTokenHash: tokenHash,
        };
      });
    });
  }

  /** Ends the match with no winner, and releases its password. */
  abort(reason: string): Promise<void> {
    return this.#run(async () => {
      await this.#authority.transact((moment) =>
        this.#authority.plan({ type: 'match-aborted', reason }, moment),
      );
    });
  }

  async archive(game: number): Promise<Change['archive'] | null> {
    const fresh = this.#authority.freshArchive;
    return fresh?.game === game ? fresh : this.#services.store.archive(this.row.number, game);
  }

  noteDownload(token: string, game: number): Promise<void> {
    return this.#run(async () => {
      await this.#authority.transact(({ now }) =>
        this.#note({ type: 'archive-downloaded', at: now, seat: this.#seatOf(token), game }),
      );
    });
  }

  /** Reads what other nodes wrote, fires what is due, and vacates the seats held from nodes that have died. */
  refresh(): Promise<void> {
    if (this.#isRefreshQueued || this.#isClosed) return Promise.resolve();
    this.#isRefreshQueued = true;
    return this.#run(async () => {
      this.#isRefreshQueued = false;
      await this.#bringUpToDate();
      this.#wakeAt(this.#authority.deadline());
    }).catch((err) => {
      this.#services.log.warn({ err, match: this.row.number }, 'could not bring a match up to date');
      this.#wakeAt(Date.now() + RETRY_MS);
    });
  }

  tellTime(peers: Iterable<Peer> = this.audience.keys()): void {
    for (const peer of peers) if (this.audience.has(peer)) peer.send(timeFrame(this.#authority.moment()));
  }

  /** Stops the timer, and resolves once all that was asked is done. */
  close(): Promise<unknown> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    return this.#queue;
  }

  #run(task: () => Promise<void>): Promise<void> {
    this.usedAt = Date.now();
    const done = this.#queue.then(task);
    this.#queue = done.catch(() => {});
    return done;
  }

  async #bringUpToDate(): Promise<void> {
    const { database, uptime } = this.#services;
    this.#authority.isStale ||= database.shared;
    for (const seat of SEATS) {
      // A socket of this node may have left while the database was away.
      await this.#vacate(seat, ({ node, at }) =>
        node === uptime.node ? !this.audience.isSeated(seat) : uptime.hasDied(node, at),
      );
    }
  }

  /** Most moves push the deadline back. The timer then stays as it is, and looks again when it fires. */
  #wakeAt(time: number): void {
    if (time >= this.#timerAt || this.#isClosed) return;
    clearTimeout(this.#timer);
    this.#timerAt = time;
    const wake = (): void => {
      this.#timerAt = Number.POSITIVE_INFINITY;
      void this.refresh();
    };
    this.#timer = setTimeout(wake, Math.min(Math.max(0, time - Date.now()), LONGEST_TIMEOUT_MS));
  }

  #seatOf(token: string): Seat {
    if (matchesHash(token, this.row.whiteTokenHash)) return 'white';
    if (matchesHash(token, this.row.blackTokenHash)) return 'black';
    throw new RefusedError({ code: 'wrong-token', message: 'That token holds no seat at this match.' });
  }

  /** Past the limit, comings and goings go unrecorded; they are never a reason to stop a match. */
  #note(note: Note): Plan | undefined {
    return this.#authority.ledger.notes < LIMITS.notesInMatch ? { notes: [note] } : undefined;
  }

  #vacate(seat: Seat, hasGone: (holder: Holder) => boolean): Promise<boolean> {
    return this.#authority.transact(({ now }) => {
      const holder = this.#authority.ledger.holders[seat];
      return holder && hasGone(holder) ? this.#note({ type: 'disconnected', at: now, seat }) : undefined;
    });
  }
}
