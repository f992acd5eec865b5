import { base64 } from '@scure/base';
import { isArchived, schemeOf } from '../game/dice/index.js';
import { diceWait, rollersOf } from '../game/match/index.js';
import type { Command } from '../game/protocol/index.js';
import { keyIdOf } from '../game/record/head.js';
import type { Receipt } from '../game/record/receipt.js';
import type { Step, WinValue } from '../game/rules/index.js';
import { FairgammonError } from './error.js';
import { seenOf } from './handover.js';
import { keepGivenKey, loadLocalState } from './local-state.js';
import { MatchSession } from './match-session.js';
import type { ClientOptions } from './options.js';
import type { MatchView } from './view.js';

function waitUntil(session: MatchSession, condition: (view: MatchView) => boolean): Promise<MatchView> {
  return new Promise((resolve, reject) => {
    const check = (): void => {
      if (session.view && condition(session.view)) resolve(session.view);
      else if (session.endedBy) reject(session.endedBy);
      else return;
      session.listeners.delete(check);
    };
    session.listeners.add(check);
    check();
  });
}

/**
 * One seat at a match, or a spectator. Commitments, uploads, reveals, archives and reconnection
 * need no calls. Each command resolves once the server has stored it, or rejects with a `FairgammonError`.
 */
export class MatchClient {
  readonly #session: MatchSession;
  readonly #firstView: MatchView;

  private constructor(session: MatchSession, firstView: MatchView) {
    this.#session = session;
    this.#firstView = firstView;
  }

  /** Resolves once the client has caught up with the server, or has an alarm to show. */
  static async connect(options: ClientOptions): Promise<MatchClient> {
    const local = await loadLocalState(options);
    const session = new MatchSession(options, local);
    const view = await waitUntil(
      session,
      ({ connection, alarm }) => connection === 'online' || alarm !== null,
    );
    await keepGivenKey(local.store, options);
    return new MatchClient(session, view);
  }

  get view(): MatchView {
    return this.#session.view ?? this.#firstView;
  }

  /** For an invitation: the guest passes it as `opponentKey`. Undefined for a spectator. */
  get keyId(): string | undefined {
    const { key } = this.#session;
    return key && keyIdOf(key.publicKey);
  }

  /** For the player's other device, which passes it as `key`. Whoever has it can sign for this seat, and has its half of the dice. */
  get secretKey(): string | undefined {
    return this.#session.key?.secret;
  }

  /** Goes with `secretKey`: how far this device has come, so that the other is shown no less, and takes back no roll. */
  get seen(): string {
    return seenOf(this.#session.witness, this.#session.dice);
  }

  /** Calls the listener after every change, until the returned function is called. */
  readonly subscribe = (listener: (view: MatchView) => void): (() => void) => {
    const notify = (): void => listener(this.view);
    this.#session.listeners.add(notify);
    return () => void this.#session.listeners.delete(notify);
  };

  /** Rejects if the client is closed, replaced or alarmed first. */
  until(condition: (view: MatchView) => boolean): Promise<MatchView> {
    return waitUntil(this.#session, condition);
  }

  /** Resolves when the match is over and the receipt is whole and saved. */
  async finished(): Promise<MatchView> {
    await this.until(({ state }) => state.stage === 'ended');
    await this.#session.archives.fetchAnnounced();
    await this.#session.save();
    await this.#session.catchUp();
    return this.view;
  }

  /** Sends any command. The methods below are its short forms. */
  async send(command: Command): Promise<void> {
    const session = this.#session;
    const { state, seat } = this.view;
    if (command.type !== 'roll' || !schemeOf(state.dice.scheme).throwsByShares) return session.send(command);
    if (!seat || rollersOf(state)[0] !== seat || diceWait(state)) {
      throw new FairgammonError({ code: 'out-of-turn', message: 'It is not your roll.' });
    }
    return session.send(await session.dice.reveal(state, seat, 'roll'));
  }

  pickOffset(offset: number): Promise<void> {
    return this.send({ type: 'offset', offset });
  }

  /** Agrees to the offsets as they are now, as soon as the game's archive is on this device. */
  async ready(): Promise<void> {
    const { dice } = this.view.state;
    if (!isArchived(dice))
      throw new FairgammonError({ code: 'not-now', message: 'These dice have no offsets.' });
    await this.#session.archives.fetchAnnounced();
    return this.send({ type: 'ready', offsets: dice.offsets });
  }

  roll(): Promise<void> {
    return this.send({ type: 'roll' });
  }

  /** A roll with no legal move is played as no steps. */
  play(steps: readonly Step[]): Promise<void> {
    return this.send({ type: 'play', steps });
  }

  double(): Promise<void> {
    return this.send({ type: 'double' });
  }

  take(): Promise<void> {
    return this.send({ type: 'take' });
  }

  drop(): Promise<void> {
    return this.send({ type: 'drop' });
  }

  offerResignation(value: WinValue): Promise<void> {
    return this.send({ type: 'offer-resignation', value });
  }

  answerResignation(accept: boolean): Promise<void> {
    return this.send({ type: accept ? 'accept-resignation' : 'decline-resignation' });
  }

  /** Waits for the end, which may come a moment later, so that a program which then leaves has given its key. */
  async resignMatch(): Promise<void> {
    await this.send({ type: 'resign-match' });
    await this.until(({ state }) => state.stage === 'ended').catch(() => {});
  }

  /** Asks to stop the clocks, or to go on. It happens when both players want it. */
  wantPause(wanted: boolean): Promise<void> {
    return this.send({ type: 'pause', wanted });
  }

  chat(text: string): Promise<void> {
    return this.send({ type: 'chat', text });
  }

  offerRematch(): Promise<void> {
    return this.send({ type: 'rematch' });
  }

  /** Has the server sign the match as it stands, for the receipt. */
  requestSignature(): Promise<void> {
    return this.send({ type: 'sign' });
  }

  /** A game's shot archive, as it was downloaded when it was announced. */
  archive(game: number): { name: string; bytes: Uint8Array } | undefined {
    const kept = this.#session.witness.receipt.games.find((entry) => entry.game === game)?.archive;
    return kept && { name: kept.name, bytes: base64.decode(kept.base64) };
  }

  /** The receipt holds this seat's secrets, so it is given out only after the match, or with an alarm. */
  receipt(): Receipt {
    if (this.view.state.stage !== 'ended' && !this.view.alarm) {
      throw new FairgammonError({
        code: 'match-running',
        message: 'The receipt can be exported after the match.',
      });
    }
    return structuredClone(this.#session.witness.receipt);
  }

  /** Checks the connection now. Call it when the device wakes up or the network returns. */
  wake(): void {
    this.#session.connection.wake();
  }

  /** Leaves the socket, not the match: the seat and its clock stay. */
  close(): void {
    this.#session.connection.close();
  }
}
