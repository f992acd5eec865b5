import { schemeOf } from '../../../src/game/dice/index.js';
import {
  actOf,
  addressOf,
  diceWait,
  nextDeadline,
  owedKey,
  refusalOf,
  seatActOf,
} from '../../../src/game/match/index.js';
import { CLOSE, toWireError } from '../../../src/game/protocol/index.js';
import { unlockSequence } from '../../../src/game/record/locked-file.js';
import { signatureFault } from '../../../src/game/record/signing.js';
import { bySeat, opponentOf } from '../../../src/game/rules/index.js';
import { requireDice } from '../../../src/server/play/rooms/plan-notes.js';
import { seededSequence } from '../../support/simulation.js';
import { underHouseKey } from './disguises.js';
import { World } from './world.js';

/** After nonsense a deadline may stay due for good. */
const LEAST_TIMER_MS = 200;
export const ABORT = { type: 'match-aborted', reason: 'Enough' };

/** A server with one match. It is honest until its `liar` steps in. A seat's token is its name. */
export class House {
  /** Every command that has come, with what became of it. */
  heard = [];
  /** The history that each seat is shown, and the tabs that are shown another. */
  worlds = {};
  worldsOfTabs = new Map();
  /** The players' locked files that it has really put in each archive, by the archive's hash. */
  packed = new Map();
  /** How far its clock is ahead of the true time. */
  skew = 0;
  keepsDeadlines = true;
  unseatsOlderTabs = true;
  checksKeys = true;
  /** What its greetings and its answers to pings say of the time. */
  clockSync = () => ({ now: this.now, paused: 0 });
  onWork = () => {};
  /** The lines that have said hello, and how many events each has been told. */
  #told = new Map();
  #sequences = new Map();
  #files = new Map();
  #queue = Promise.resolve();
  #timer;

  constructor(time) {
    this.time = time;
  }

  get now() {
    return this.time.now + this.skew;
  }

  get allWorlds() {
    return [...new Set([...Object.values(this.worlds), ...this.worldsOfTabs.values()])];
  }

  worldOf(tab) {
    return this.worldsOfTabs.get(tab) ?? this.worlds[tab.seat];
  }

  linesOf(seat) {
    return [...this.#told.keys()].filter(({ tab, isOpen }) => tab.seat === seat && isOpen.house);
  }

  /** Those that were uploaded for these commitments. Where it has none, it makes one up. */
  sequencesOf({ dice }) {
    const { hasSequences, locksSequences } = schemeOf(dice.scheme);
    if (!hasSequences || locksSequences) return undefined;
    return bySeat((seat) => {
      const commitment = dice.commitments[seat];
      return this.#sequences.get(commitment) ?? seededSequence(commitment);
    });
  }

  /** The same for locked files. */
  filesOf({ dice }) {
    return bySeat((seat) => this.#files.get(dice.files[seat]) ?? Buffer.from('no file'));
  }

  open(created, liar) {
    this.liar = liar;
    const world = new World(this).append(liar.onCreation({ ...created, at: this.now }));
    this.worlds = bySeat(() => world);
    return this.work(() =>
      this.carryOut(world, { type: 'player-joined', black: { name: 'Bob', bot: false } }),
    );
  }

  /** Does one thing at a time, each after whatever has fallen due, and tells the news. */
  work(task = () => {}) {
    this.#queue = this.#queue.then(async () => {
      if (this.keepsDeadlines)
        for (const world of this.allWorlds)
          if (nextDeadline(world.state) <= this.now) await this.carryOut(world);
      await task();
      for (const line of this.#told.keys()) this.tell(line);
      this.#setTimer();
      this.onWork();
    });
    return this.#queue;
  }

  /** `history` is what the tab held when it sent the frame. The house takes it down for the truth, and no more. */
  receive(line, frame, history) {
    if (frame.type === 'ping') line.send({ type: 'time', ...this.clockSync() });
    else if (frame.type === 'hello') this.work(() => this.#seat(line, frame));
    else this.work(() => line.isOpen.house && this.#hear(line, frame, history));
  }

  tell(line, frame = undefined, onArrival = undefined) {
    const [{ events, heads }, after] = [this.worldOf(line.tab), this.#told.get(line)];
    if (!line.isOpen.house || (!frame && after === events.length)) return;
    // Only a welcome can say that a history has become shorter.
    if (!frame && after > events.length) return line.close();
    const news = { notes: [], events: events.slice(after), heads: heads.filter(({ seq }) => seq > after) };
    line.send({ type: 'update', ...frame, ...news }, onArrival);
    this.#told.set(line, events.length);
  }

  welcome(line) {
    line.welcomedTo = this.worldOf(line.tab).events;
    const { seq, hash } = line.welcomedTo.at(-1);
    this.tell(line, { type: 'welcome', seat: line.tab.seat, latest: { seq, hash }, ...this.clockSync() });
  }

  acknowledge(command) {
    this.tell(command.line, { ack: command.frame.id }, () =>
      Object.assign(command, { isAcknowledged: true }),
    );
  }

  refuse(command, error) {
    command.refusedAt = this.time.now;
    this.tell(command.line);
    command.line.send({ type: 'refused', id: command.frame.id, error }, () =>
      Object.assign(command, { error }),
    );
  }

  /** Writes a command's act, unasked whether it may. `now` is the time that it is stamped with. */
  async store({ tab, act, frame: { key, seen, signature } }, now = this.now) {
    const world = this.worldOf(tab);
    const isNewKey = key !== world.signing.keys[tab.seat]?.hex;
    await this.carryOut(world, act, { seen, signature, ...(isNewKey && { key }) }, now);
    const other = this.worlds[opponentOf(tab.seat)];
    // A signature of one history is no use in another, so there the seat is said to have changed its device.
    if (other !== world && !this.liar.hasAccomplice && !refusalOf(other.state, act))
      await this.carryOut(other, act, await underHouseKey(other, act));
  }

  async carryOut(world, act = undefined, signed = {}, now = this.now) {
    const due = (await world.eventsFor(act, now)).map((event, index) =>
      index ? event : { ...event, ...signed },
    );
    for (const event of due) {
      await this.liar.onEvent(world, event);
      world.append(event);
    }
  }

  /** An admin's abort ends any history, and needs no player's word. */
  async abort() {
    this.keepsDeadlines = true;
    for (const world of this.allWorlds) if (!refusalOf(world.state, ABORT)) await this.carryOut(world, ABORT);
  }

  #seat(line, { after, holds }) {
    if (!line.isOpen.house) return;
    try {
      requireDice(this.worldOf(line.tab), line.tab.seat, holds);
    } catch (refusal) {
      line.send({ type: 'refused', error: toWireError(refusal) });
      return line.close(CLOSE.refused);
    }
    for (const older of this.linesOf(line.tab.seat))
      if (this.unseatsOlderTabs || older.tab === line.tab) older.close(CLOSE.replaced);
    this.#told.set(line, after);
    this.welcome(line);
  }

  async #hear(line, frame, history) {
    const { tab } = line;
    const world = this.worldOf(tab);
    const { state, signing } = world;
    const act = seatActOf(actOf(state, tab.seat, frame), signing.scheme);
    const fault = await signatureFault(signing, act, frame);
    const refusal =
      refusalOf(state, act) ??
      (await this.#keyRefusal(world, act)) ??
      (fault && { code: fault === 'stale' ? 'stale-act' : 'bad-signature', message: '' });
    const command = { line, tab, frame, act, at: this.time.now, game: state.game, isLawful: !refusal };
    this.heard.push(Object.assign(command, { history: history.slice(0, frame.seen) }));
    if (frame.sequence)
      this.#sequences.set(
        schemeOf(signing.scheme).player.commitment(addressOf(state), tab.seat, frame),
        frame.sequence,
      );
    if (frame.file) this.#files.set(act.sha256, Buffer.from(frame.file, 'base64'));

    if (refusal) return this.refuse(command, toWireError(refusal));
    if (act.type === 'ready' && !diceWait(state).from.includes(tab.seat)) return this.acknowledge(command);
    if (await this.liar.onCommand(command)) return;
    await this.store(command);
    this.acknowledge(command);
  }

  async #keyRefusal({ state, events }, act) {
    if (act.type !== 'key-given' || !this.checksKeys) return undefined;
    const uploads = events.filter(({ type, seat }) => type === 'uploaded' && seat === act.seat);
    const file = this.#files.get(uploads[act.game - 1]?.sha256);
    const sequence = await this.time.perform(() => unlockSequence(act.seat, file, act.fileKey), true);
    return sequence?.startsWith(owedKey(state, act).opened)
      ? undefined
      : { code: 'commitment-mismatch', message: '' };
  }

  #setTimer() {
    const deadline = Math.min(...this.allWorlds.map(({ state }) => nextDeadline(state)));
    this.time.cancel(this.#timer);
    if (this.keepsDeadlines && Number.isFinite(deadline))
      this.#timer = this.time.after(
        Math.max(LEAST_TIMER_MS, deadline - this.now),
        () => void this.work(),
        true,
      );
  }
}
