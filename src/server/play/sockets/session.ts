import type { RawData, WebSocket } from 'ws';
import { CLOSE, type Hello, type Refusal, toWireError } from '../../../game/protocol/index.js';
import type { Cancel } from '../../../platform/clock.js';
import { refusalFor } from '../../http/refusals.js';
import { perSecond, TOO_FAST, TokenBucket } from '../../node/token-bucket.js';
import type { PlayServices } from '../context.js';
import type { Peer } from '../rooms/audience.js';
import { refusedFrame } from '../rooms/frames.js';
import type { Room } from '../rooms/room.js';
import type { Rooms } from '../rooms/rooms.js';
import { type ClientFrame, parseClientFrame } from './client-frame.js';

/** Frames that a client may leave unread, on top of its welcome. */
const MAX_UNREAD_BYTES = 256 * 1024;
const MAX_UNANSWERED = 64;
/** Frames over the rate that are still answered, before the socket is dropped. */
const MAX_EXCESS = 50;
/** Enough to play by, whatever the other sockets of the address send. */
const PLAYER_SHARE = { perSecond: 2, burstSeconds: 10 };

/** Where a socket comes from, and what all the sockets from there share. */
export interface Origin {
  readonly address: string;
  readonly bucket: TokenBucket;
}

/** One socket: it guards the room from what the client sends, and the server from what the client leaves unread. */
export class Session implements Peer {
  /** Whether anything has come from the client since the last heartbeat. */
  wasHeard = true;

  readonly #services: PlayServices;
  readonly #rooms: Rooms;
  readonly #socket: WebSocket;
  readonly #matchId: string;
  readonly #bucket: TokenBucket;
  readonly #origin: Origin;
  /** A spectator has it only until its hello. */
  #playerShare: TokenBucket | undefined = new TokenBucket(
    perSecond(PLAYER_SHARE.perSecond, PLAYER_SHARE.burstSeconds),
  );
  #cancelHelloTimer: Cancel | undefined;
  /** Settles once the hello is answered. Commands sent right behind it wait here, in order. */
  #entered: Promise<Room | undefined> | undefined;
  #unanswered = 0;
  #unreadLimit = MAX_UNREAD_BYTES;

  constructor(services: PlayServices, rooms: Rooms, socket: WebSocket, matchId: string, origin: Origin) {
    this.#services = services;
    this.#rooms = rooms;
    this.#socket = socket;
    this.#matchId = matchId;
    this.#origin = origin;
    const { COMMANDS_PER_SECOND, HELLO_SECONDS } = services.config;
    this.#bucket = new TokenBucket(perSecond(COMMANDS_PER_SECOND));
    this.#cancelHelloTimer = services.clock.after(HELLO_SECONDS * 1000, () =>
      this.close(CLOSE.noHello, 'No hello in time.'),
    );
    socket.on('message', (data, isBinary) => this.#receive(data, isBinary));
    const onControlFrame = (): void => void this.#admit();
    socket.on('ping', onControlFrame).on('pong', onControlFrame);
  }

  get isOpen(): boolean {
    return this.#socket.readyState === this.#socket.OPEN;
  }

  get address(): string {
    return this.#origin.address;
  }

  greet(welcome: Buffer): void {
    this.#socket.send(welcome, { binary: false });
    this.#unreadLimit = MAX_UNREAD_BYTES + this.#socket.bufferedAmount;
  }

  send(frame: string): void {
    if (this.#socket.bufferedAmount > this.#unreadLimit) this.cutOff('slow-reader');
    else this.#socket.send(frame);
  }

  close(code: number, reason: string): void {
    this.#socket.close(code, reason);
  }

  ping(): void {
    this.#socket.ping();
  }

  cutOff(cause: 'slow-reader' | 'flood' | 'silent'): void {
    if (this.isOpen) this.#services.metrics.cutOff.inc({ cause });
    this.#socket.terminate();
  }

  onClosed(): void {
    this.#cancelHelloTimer?.();
    this.#entered
      ?.then((room) => room?.leave(this))
      .catch((err) => this.#services.log.warn({ err }, 'could not note a disconnection'));
  }

  /** Whether a frame is within the rate. */
  #admit(): boolean {
    this.wasHeard = true;
    const now = this.#services.clock.now();
    const excess = this.#bucket.spend(now);
    if (excess > MAX_EXCESS) this.cutOff('flood');
    else if (!this.#playerShare?.take(now)) this.#spendOnAddress(now);
    return excess === 0;
  }

  /** An address over its rate is read more slowly. Nothing is refused, since this socket may not be the cause. */
  #spendOnAddress(now: number): void {
    const { bucket } = this.#origin;
    if (bucket.spend(now) === 0 || this.#socket.isPaused) return;
    this.#socket.pause();
    this.#services.clock.after(bucket.msUntil(0, now), () => this.#socket.resume());
  }

  #receive(data: RawData, isBinary: boolean): void {
    const isAdmitted = this.#admit() && this.#unanswered < MAX_UNANSWERED;
    if (!this.isOpen) return;
    if (isBinary) {
      this.#refuse({ code: 'malformed', message: 'Frames are JSON text, not binary.' });
      return;
    }
    const frame = parseClientFrame(data.toString());
    if (isAdmitted) this.#handle(frame);
    else this.#refuse(TOO_FAST, 'id' in frame ? frame.id : undefined);
  }

  #handle(frame: ClientFrame): void {
    if (frame.type === 'unusable') {
      this.#refuse(frame.refusal, frame.id);
    } else if (frame.type === 'hello') {
      if (this.#entered) this.#refuse({ code: 'not-now', message: 'This socket has already said hello.' });
      else this.#entered = this.#enter(frame);
    } else if (!this.#entered) {
      this.#refuse(
        { code: 'not-seated', message: 'The first frame must be "hello".' },
        'id' in frame ? frame.id : undefined,
      );
    } else if (frame.type === 'ping') {
      void this.#entered.then((room) => room?.tellTime([this]));
    } else {
      void this.#submit(frame);
    }
  }

  async #enter(hello: Hello): Promise<Room | undefined> {
    this.#cancelHelloTimer?.();
    this.#cancelHelloTimer = undefined;
    if (hello.token === undefined) this.#playerShare = undefined;
    try {
      const room = await this.#rooms.get(this.#matchId);
      await room.enter(this, hello);
      return room;
    } catch (error) {
      const refusal = refusalFor(error, this.#services.log);
      this.#refuse(refusal);
      this.close(toWireError(refusal).retryable ? CLOSE.tryLater : CLOSE.refused, refusal.code);
      return undefined;
    }
  }

  async #submit({ id, command }: Extract<ClientFrame, { type: 'command' }>): Promise<void> {
    this.#unanswered++;
    try {
      await (await this.#entered)?.submit(this, id, command);
    } catch (error) {
      this.#refuse(refusalFor(error, this.#services.log), id);
    }
    this.#unanswered--;
  }

  #refuse(refusal: Refusal, id?: string): void {
    this.#services.metrics.refusals.inc({ code: refusal.code });
    this.send(refusedFrame(refusal, id));
  }
}
