import { MatchClient } from '../../../src/entry/client.js';
import { MAX_OFFSET, sha256Hex } from '../../../src/game/dice/index.js';
import { diceWait } from '../../../src/game/match/index.js';
import { commandFor } from '../../../src/sdk/strategy.js';
import { randomStrategy } from '../../support/simulation.js';

const THINKING_MS = { least: 100, most: 1500 };
const OFFERS_TO_RESIGN = 0.06;

const isClosed = ({ view }) => view.connection === 'closed' || view.connection === 'replaced';

/** A person at a seat, who plays at random in every tab that they have open, each with a real client. */
export class Player {
  devices = [];
  tabs = [];
  /** One who gives the house their key and their dice. */
  isAccomplice = false;
  wantsToResign = false;
  /** Whether a device's clock was set back while it slept, or between the last frame to one tab and the first to another. */
  hasLostTime = false;
  /** Hears of each command that leaves a tab, and of each answer that is on its way to one. */
  onTraffic = () => {};

  /** `newStore` gives a device's store, and `options` go to every client. */
  constructor(seat, network, newStore, options) {
    Object.assign(this, { seat, network, newStore, options, time: network.time });
    this.secretKey = sha256Hex(`the key of ${seat}`);
  }

  /** The one that was opened last. */
  get tab() {
    return this.tabs.at(-1);
  }

  /** With `key` null, it has the seat's token alone. */
  newDevice(key = this.secretKey) {
    const store = this.newStore();
    const slowly = Object.entries(store).map(([name, method]) => [
      name,
      (...args) => this.time.perform(() => method(...args)),
    ]);
    this.devices.push({ store, slowStore: Object.fromEntries(slowly), key: key ?? undefined });
    return this.devices.at(-1);
  }

  /** It has the seat link, as the latest tab shows it now. */
  linkedDevice() {
    const tab = this.tabs.findLast(({ client }) => client);
    const link = tab && { tab, at: this.time.now, seen: tab.client.seen };
    return Object.assign(this.newDevice(tab?.client.secretKey), { link });
  }

  open(device = this.tab?.device ?? this.newDevice(), options = {}) {
    const closing = new AbortController();
    const tab = { player: this, seat: this.seat, device, close: () => closing.abort() };
    this.tabs.push(tab);
    const connecting = MatchClient.connect({
      ...this.options,
      ...options,
      server: this.network.addressFor(tab),
      token: this.seat,
      store: device.slowStore,
      key: device.key,
      seen: device.link?.seen,
      signal: closing.signal,
    });
    // A tab may be closed, or alarmed, before it has seen a single event.
    connecting.then(
      (client) => this.#play(Object.assign(tab, { client })),
      (error) => (error.code === 'secret-missing' ? this.#goBack(tab) : Object.assign(tab, { error })),
    );
    return tab;
  }

  onFrame(tab) {
    const [{ wallError, slept }, last] = [this.time, tab.device.lastFrame];
    this.hasLostTime ||= last?.wallError > wallError && (last.tab !== tab || last.slept < slept);
    tab.device.lastFrame = { tab, wallError, slept };
  }

  closeTabs() {
    for (const tab of this.tabs) tab.close();
  }

  /** An accomplice forgets all that they have seen, and goes on in whatever history the house now shows them. */
  async startOver(options = {}) {
    this.closeTabs();
    const receipt = await this.tab.device.slowStore.load(this.options.id);
    const device = this.newDevice();
    if (receipt) {
      const { format, version, match, seat, games } = receipt;
      const kept = games.slice(0, options.sequenceFor ? -1 : undefined);
      const dice = kept.map(({ game, sequence, secret, salt }) => ({ game, sequence, secret, salt }));
      await device.slowStore.save({ format, version, match, seat, games: dice, events: [], heads: [] });
    }
    this.open(device, options);
  }

  async receipts() {
    const receipts = await Promise.all(this.devices.map(({ store }) => store.load(this.options.id)));
    return Object.fromEntries(
      receipts.filter(Boolean).map((receipt, index) => [`${this.seat}-${index}.json`, receipt]),
    );
  }

  /** The house leaves the seat with the device that has the game's dice, so they go on there. */
  #goBack(tab) {
    if (this.tabs.length === 1) return;
    const wasLatest = tab === this.tab;
    this.tabs.splice(this.tabs.indexOf(tab), 1);
    if (wasLatest && (!this.tab.client || isClosed(this.tab.client))) this.open();
  }

  async #play(tab) {
    const [{ client }, { random }] = [tab, this.time];
    // Doubles that are often dropped bring the ends of games within reach.
    const strategy = {
      ...randomStrategy(random(), { doubles: 0.3 }),
      shouldTake: () => random() < 0.4,
      shouldAcceptResignation: () => random() < 0.4,
    };
    for (;;) {
      await this.time.wait(THINKING_MS.least + random() * (THINKING_MS.most - THINKING_MS.least));
      const { state, problem } = client.view;
      if (isClosed(client) || state.stage === 'ended') return;
      const elsewhere =
        problem?.code === 'secret-missing' && this.devices.find((other) => other !== tab.device);
      if (elsewhere && !this.isAccomplice) {
        tab.close();
        return void this.open(elsewhere);
      }
      // After a refusal they think again, and may choose otherwise.
      await this.#act(tab, strategy).catch((error) => {
        if (error.name !== 'FairgammonError') throw error;
      });
    }
  }

  async #act(tab, strategy) {
    const [{ client }, { random }] = [tab, this.time];
    const { state } = client.view;
    const wait = diceWait(state);
    if (this.wantsToResign) return client.resignMatch();
    if (wait?.offsets && tab.pickedIn !== state.game) {
      tab.pickedIn = state.game;
      return client.pickOffset(1 + Math.floor(random() * MAX_OFFSET));
    }
    if (wait?.offsets && wait.from.includes(this.seat)) return client.ready();
    if (!wait && state.stage === 'play' && random() < OFFERS_TO_RESIGN) return client.offerResignation(1);
    const command = !wait && state.stage === 'play' && (await commandFor(state.table, this.seat, strategy));
    return command && client.send(command);
  }
}
