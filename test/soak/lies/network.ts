// Load this before the client, whose sockets it replaces while a `Network` is up.
import { createRequire, Module } from 'node:module';
import RealSocket from 'ws';
import { replace } from './virtual-time.js';

const LATENCY_MS = { least: 2, most: 40 };
const ABNORMAL_CLOSURE = 1006;

let network;
const require = createRequire(import.meta.url);
const path = require.resolve('isomorphic-ws');
// An import of the module may have put it in the cache already, where it waits to be loaded.
require.cache[path] ??= new Module(path);
Object.assign(require.cache[path], {
  loaded: true,
  exports: function WebSocket(url) {
    return network ? network.dial(url) : new RealSocket(url);
  },
});

/** A socket between a tab and the house. Like TCP, it loses a frame only by losing all that follow. */
class Line {
  /** The two ends. Either may take a dead line for open. */
  isOpen = { tab: true, house: true };
  isDead = false;
  #arrivesAt = { tab: 0, house: 0 };

  constructor({ time, house }, tab) {
    Object.assign(this, { time, tab });
    this.socket = {
      send: (text) => {
        // A client may send what it owes before `connect` has given it out. It has then seen only its welcome.
        const [frame, history] = [JSON.parse(text), tab.client?.view.events ?? this.welcomedTo];
        if (frame.id) tab.player.onTraffic('command', this);
        this.#carry('house', () => house.receive(this, frame, history));
      },
      close: () => {
        [this.isOpen.tab, this.leftAt] = [false, time.now];
        this.#carry('house', () => this.close());
      },
    };
    this.#carry('tab', () => this.socket.onopen?.());
  }

  /** From the house. */
  send(frame, onArrival) {
    if (frame.ack) this.tab.player.onTraffic('answer', this);
    const data = JSON.stringify(frame);
    this.#carry('tab', () => {
      onArrival?.();
      this.tab.player.onFrame(this.tab);
      this.socket.onmessage?.({ data });
    });
  }

  close(code = ABNORMAL_CLOSURE) {
    this.isOpen.house = false;
    this.#carry('tab', () => this.socket.onclose?.({ code }));
  }

  /** Loses what is on its way. Unless that goes unnoticed, the tab is told at once. */
  cut(isNoticed) {
    this.isDead = true;
    if (isNoticed) this.time.after(0, () => this.socket.onclose?.({ code: ABNORMAL_CLOSURE }));
  }

  #carry(to, deliver) {
    const { now, random } = this.time;
    const latency = Math.round(LATENCY_MS.least + random() * (LATENCY_MS.most - LATENCY_MS.least));
    this.#arrivesAt[to] = Math.max(this.#arrivesAt[to], now + latency);
    const arrive = () => void (this.isOpen[to] && !this.isDead && deliver());
    this.time.after(this.#arrivesAt[to] - now, arrive, to === 'house');
  }
}

/** Joins tabs to a house, in memory and in virtual time. Each tab calls the house by an address of its own. */
export class Network {
  #tabs = new Map();

  constructor(time, house) {
    Object.assign(this, { time, house });
  }

  addressFor(tab) {
    const host = `tab-${this.#tabs.size}`;
    this.#tabs.set(host, tab);
    // No real socket or request takes this scheme, so nothing can leave the process.
    return `memory://${host}`;
  }

  dial(url) {
    const tab = this.#tabs.get(new URL(url).host);
    tab.line = new Line(this, tab);
    return tab.line.socket;
  }

  async run(story) {
    network = this;
    const restore = replace(globalThis, { fetch: ({ url }) => this.#fetch(new URL(url)) });
    return this.time.run(story).finally(() => {
      network = undefined;
      restore();
    });
  }

  /** The house serves archives, and keeps no public log. */
  async #fetch({ host, pathname }) {
    await this.time.wait(LATENCY_MS.most);
    const [, game] = /games\/(\d+)\/archive$/.exec(pathname) ?? [];
    const bytes = this.house.worldOf(this.#tabs.get(host)).archives.get(Number(game));
    const error = { code: 'not-found', message: 'There is no such thing.', retryable: false };
    return bytes ? new Response(bytes) : Response.json({ error }, { status: 404 });
  }
}
