import { waitsToMeet } from '../../../game/match/index.js';
import {
  CLOSE,
  type Hello,
  type Presence,
  RefusedError,
  refused,
  type SignedCommand,
} from '../../../game/protocol/index.js';
import { bySeat, SEATS, type Seat } from '../../../game/rules/index.js';
import type { Cancel } from '../../../platform/clock.js';
import { perSecond, TOO_FAST, TokenBucket } from '../../node/token-bucket.js';
import { allowed } from '../authority/allowed.js';
import { Authority, type Planner } from '../authority/authority.js';
import type { Holder } from '../authority/ledger.js';
import { joining, type Occupant } from '../authority/open-match.js';
import type { PlayServices } from '../context.js';
import type { Change, MatchRow } from '../store/change.js';
import { Absentees, isAtBoard } from './absentees.js';
import { type Asker, Audience, type Peer } from './audience.js';
import { ackFrame } from './frames.js';
import { planCommand } from './plan-command.js';
import { planArrival, planDeparture, planDownload, requireDice } from './plan-notes.js';

const RETRY_MS = 1000;
const ARRIVING_MS = 60_000;
const EMPTY_ROOM_MS = 30_000;
/** Long enough to read the verdict and agree on a rematch. */
const FINISHED_ROOM_MS = 30 * 60_000;

/** One match on one node. It does one thing at a time, in the order asked, and keeps the match's timer. */
export class Room {
  readonly #services: PlayServices;
  readonly #authority: Authority;
  readonly #audience: Audience;
  readonly #absentees: Absentees;
  /** A seat's own, so that a new socket does not bring a new one. */
  readonly #buckets: Partial<Record<Seat, TokenBucket>> = {};
  /** The token with which each player's socket came, and whose it is. */
  readonly #holders = new WeakMap<Peer, { readonly token: string; readonly member: number | undefined }>();
  #queue: Promise<unknown> = Promise.resolve();
  #queuedUpdate: Promise<number> | undefined;
  #asker: Asker | undefined;
  readonly #awaitingEnd: (() => void)[] = [];
  #cancelTimer: Cancel | undefined;
  #timerAt = Number.POSITIVE_INFINITY;
  #usedAt = 0;
  #isClosed = false;

  constructor(services: PlayServices, row: MatchRow) {
    this.#services = services;
    this.#authority = new Authority(services, row, (rows, command) => {
      this.#audience.tell(rows, command ? this.#asker : undefined);
      this.#wakeAt(this.#authority.deadline());
      if (this.#hasEnded) this.#stopAwaitingEnd();
      if (!this.#isClosed) this.#absentees.review();
      // Until the match is binding, a page that is not at the board shows who is.
      if (!this.#authority.ledger.state.binding) services.news.publish([`match:${row.id}`]);
    });
    this.#audience = new Audience(services, this.#authority);
    this.#absentees = new Absentees(services, this.#authority);
  }

  get row(): MatchRow {
    return this.#authority.row;
  }

  get #hasEnded(): boolean {
    return this.#authority.ledger.state.stage === 'ended';
  }

  /** Keeps the room in memory for a while longer. */
  use(): this {
    this.#usedAt = this.#services.clock.now();
    return this;
  }

  isIdle(now: number): boolean {
    const idleMs = now - this.#usedAt;
    return (
      (this.#audience.isEmpty && idleMs > EMPTY_ROOM_MS) ||
      (this.row.state === 'ended' && idleMs > FINISHED_ROOM_MS)
    );
  }

  /** Seats a socket by its token, or lets it watch, and sends it all that it has missed. No move waits for that. */
  async enter(peer: Peer, { token, holds, after }: Hello): Promise<void> {
    if (token === undefined) {
      await this.update();
      // In the queue, the ledger holds no row that the audience has yet to be told of.
      const [watching] = await this.#run(async () => [this.#audience.admit(peer, null, after)]);
      return watching;
    }
    const [seated] = await this.#run(async () => {
      await this.#bringUpToDate();
      const { seat, member } = await this.#services.members.seats.require(token, this.row);
      this.#holders.set(peer, { token, member });
      this.#spend(seat);
      // A socket that gave up waiting takes no seat: it would unseat its own successor on another node.
      await this.#authority.transact((moment) => {
        const { ledger } = this.#authority;
        requireDice(ledger, seat, holds);
        return peer.isOpen ? planArrival(ledger, seat, this.#services.uptime.node, moment) : undefined;
      });
      return [peer.isOpen ? this.#audience.admit(peer, seat, after) : this.refresh()];
    });
    return seated;
  }

  async leave(peer: Peer): Promise<void> {
    const { seat, since = 0 } = this.#audience.placeOf(peer) ?? {};
    if (!seat) return this.#audience.remove(peer);
    await this.#run(async () => {
      this.#audience.remove(peer);
      if (!this.#isClosed) await this.#vacate(seat, ({ position }) => position <= since);
    });
  }

  /** Answers the peer if the command is carried out, and rejects if it is not. */
  async submit(peer: Peer, id: string, command: SignedCommand): Promise<void> {
    const seat = this.#audience.placeOf(peer)?.seat;
    if (!seat) throw refused('not-seated', 'Only a seated player can do that.');
    this.#spend(seat);
    const isPresent = (): boolean => this.#audience.placeOf(peer) !== undefined;
    await this.#run(async () => {
      const authority = this.#authority;
      // The news that a session has ended, or that a guest's seat was adopted, may still be on its way from another node.
      const needsHolder = command.type === 'chat' || this.#holders.get(peer)?.member;
      if (needsHolder && !(await this.#confirmHolder(peer))) return;
      if (command.type === 'sign') {
        const { state, hash } = authority.ledger;
        return peer.send(
          ackFrame(id, [this.#services.signer.sign({ match: state.terms.id, seq: state.seq, hash })]),
        );
      }
      const member = this.#holders.get(peer)?.member;
      if (command.type === 'chat' && member) await this.#services.members.requireVoice(member);
      this.#asker = { peer, id };
      const isAnswered = await authority.transact(
        (moment) => (isPresent() ? planCommand(authority, seat, command, moment, this.#services) : undefined),
        `${seat[0]}:${id}`,
      );
      if (!isAnswered && isPresent()) peer.send(ackFrame(id));
    });
  }

  /** Joining again with the same token has no second effect. */
  async join({ tokenHash, ...black }: Occupant): Promise<void> {
    const { ledger } = this.#authority;
    await this.#transact(() =>
      this.row.blackTokenHash === tokenHash
        ? undefined
        : { act: allowed(ledger.state, joining(black)), blackTokenHash: tokenHash },
    );
  }

  /** Who is at the board, on any node. */
  async presence(): Promise<Presence> {
    await this.update();
    const callable = await this.#absentees.callable();
    return { ...bySeat((seat) => isAtBoard(this.#authority.ledger, seat)), callable };
  }

  /** Whether the match waits for an opponent with its host at the board, or so new that the host is on the way. */
  async isHostWaiting(): Promise<boolean> {
    await this.update();
    const { state, seats } = this.#authority.ledger;
    const { holder } = seats.white;
    const isOnTheWay = this.#services.clock.now() - state.at < ARRIVING_MS;
    return state.stage === 'waiting' && (holder ? !holder.hasLeft : isOnTheWay);
  }

  /** Ends the match with no winner, and releases its password. That may first wait a moment for the players' keys. */
  async abort(reason: string): Promise<void> {
    const { ledger } = this.#authority;
    await this.#transact(() => ({ act: allowed(ledger.state, { type: 'match-aborted', reason }) }));
    if (!this.#hasEnded && !this.#isClosed)
      await new Promise<void>((resolve) => this.#awaitingEnd.push(resolve));
  }

  /** Aborts the match only if it still waits for an opponent, or for two friends to meet. */
  async withdraw(reason: string): Promise<void> {
    const { ledger } = this.#authority;
    await this.#transact(() =>
      ledger.state.stage === 'waiting' || waitsToMeet(ledger.state)
        ? { act: allowed(ledger.state, { type: 'match-aborted', reason }) }
        : undefined,
    );
  }

  /** Looks again at what can change with no new entry: who may hold a seat, and what is left of the chat. */
  recheck(): Promise<void> {
    return this.#run(async () => {
      for (const peer of this.#audience.players) await this.#confirmHolder(peer);
      // A new welcome replaces the chat that a client holds.
      if (await this.#authority.rereadChat()) this.#audience.dismiss(CLOSE.tryLater, 'Please reconnect.');
    });
  }

  archive(game: number): Promise<Change['archive'] | null> {
    return this.#authority.archive(game);
  }

  async noteDownload(token: string, game: number): Promise<void> {
    const { ledger } = this.#authority;
    await this.#transact(async (moment) => {
      const { seat } = await this.#services.members.seats.require(token, this.row);
      return planDownload(ledger, seat, game, moment);
    });
  }

  /**
   * Reads what other nodes wrote, fires what is due, and vacates the seats held from nodes that have died.
   * Gives the next deadline. All who ask before it begins share one run.
   */
  update(): Promise<number> {
    this.#queuedUpdate ??= this.#run(async () => {
      this.#queuedUpdate = undefined;
      await this.#bringUpToDate();
      const deadline = this.#authority.deadline();
      this.#wakeAt(deadline);
      return deadline;
    });
    return this.#queuedUpdate;
  }

  /** An `update` that tries again by itself, unless the match is such that it never could succeed. */
  async refresh(): Promise<void> {
    if (this.#isClosed) return;
    await this.update().catch((err) => {
      this.#services.log.warn({ err, match: this.row.number }, 'could not bring a match up to date');
      if (!(err instanceof RefusedError)) this.#wakeAt(this.#services.clock.now() + RETRY_MS);
    });
  }

  tellTime(peers?: Iterable<Peer>): void {
    this.#audience.tellTime(peers);
  }

  /** Stops the timer, and resolves once all that was asked is done. */
  close(): Promise<unknown> {
    this.#isClosed = true;
    this.#absentees.stop();
    this.#cancelTimer?.();
    this.#stopAwaitingEnd();
    return this.#queue;
  }

  evict(): void {
    void this.close();
    this.#audience.dismiss(CLOSE.finished, 'The match is over.');
  }

  #run<Result>(task: () => Promise<Result>): Promise<Result> {
    const done = this.use().#queue.then(task);
    this.#queue = done.catch(() => {});
    return done;
  }

  #transact(planner: Planner): Promise<boolean> {
    return this.#run(() => this.#authority.transact(planner));
  }

  #stopAwaitingEnd(): void {
    for (const resolve of this.#awaitingEnd.splice(0)) resolve();
  }

  #spend(seat: Seat): void {
    const { config, clock } = this.#services;
    this.#buckets[seat] ??= new TokenBucket(perSecond(config.COMMANDS_PER_SECOND));
    if (!this.#buckets[seat].take(clock.now())) throw new RefusedError(TOO_FAST);
  }

  /** Sends away the socket of a device that has been signed out, and says whether it may stay. */
  async #confirmHolder(peer: Peer): Promise<boolean> {
    const [holder, place] = [this.#holders.get(peer), this.#audience.placeOf(peer)];
    if (!holder || !place?.seat) return false;
    const askedAt = this.#services.clock.now();
    try {
      const { member } = await this.#services.members.seats.require(holder.token, this.row);
      this.#holders.set(peer, { ...holder, member });
      return true;
    } catch (error) {
      if (!(error instanceof RefusedError)) {
        // The player could not act, just as if their commit had failed.
        this.#services.uptime.commitFailed(askedAt);
        throw error;
      }
      this.#audience.expel(peer, error);
      await this.#vacate(place.seat, ({ position }) => position <= place.since);
      return false;
    }
  }

  async #bringUpToDate(): Promise<void> {
    const { uptime } = this.#services;
    await this.#authority.readOn();
    for (const seat of SEATS) {
      // A socket of this node may have left while the database was away.
      await this.#vacate(seat, ({ node, at }) =>
        node === uptime.node ? !this.#audience.isSeated(seat) : uptime.hasDied(node, at),
      );
    }
  }

  /** Most moves push the deadline back. The timer then stays as it is, and looks again when it fires. */
  #wakeAt(time: number): void {
    if (time >= this.#timerAt || this.#isClosed) return;
    const { clock } = this.#services;
    this.#cancelTimer?.();
    this.#timerAt = time;
    this.#cancelTimer = clock.after(time - clock.now(), () => {
      this.#timerAt = Number.POSITIVE_INFINITY;
      return this.refresh();
    });
  }

  #vacate(seat: Seat, hasGone: (holder: Holder) => boolean): Promise<boolean> {
    return this.#authority.transact((moment) => planDeparture(this.#authority.ledger, seat, hasGone, moment));
  }
}
