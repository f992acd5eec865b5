import { setImmediate as settled } from 'node:timers/promises';
import { checkSignaturesWith, SigningKey, satisfiesEquation } from '../../../src/game/record/ed25519.js';
import { loadSodiumCheck } from '../../../src/server/keys/sodium.js';

const START = Date.UTC(2026, 0, 1);
const LONGEST_WORK_MS = 20;

// WebCrypto would answer whenever its thread does, and no two runs would be alike.
checkSignaturesWith(loadSodiumCheck() ?? satisfiesEquation);

/** Sets these properties, and gives a function that puts the old ones back. */
export function replace(object, properties) {
  const old = Object.fromEntries(Object.keys(properties).map((name) => [name, object[name]]));
  Object.assign(object, properties);
  return () => Object.assign(object, old);
}

/**
 * Time that leaps from one task to the next, each of which runs out before another begins. So a match takes no
 * waiting, and a seed plays out alike however busy the machine is. All devices share one clock, and sleep together.
 */
export class VirtualTime {
  now = START;
  /** How far the devices' wall clock is ahead of the true time. */
  wallError = 0;
  /** With the rest of a sleep that goes on. */
  slept = 0;
  #wakesAt = 0;
  #tasks = [];
  #isStill = false;

  constructor(random) {
    this.random = random;
  }

  /** Runs an action on a device, or with `isOnServer` whether or not the devices sleep. */
  after(ms, action, isOnServer = false) {
    const task = { at: this.now + Math.max(0, Math.round(ms)), action, isOnServer };
    this.#tasks.splice(this.#tasks.findLastIndex(({ at }) => at <= task.at) + 1, 0, task);
    return task;
  }

  cancel(task) {
    if (task) task.action = undefined;
  }

  wait(ms) {
    return new Promise((resolve) => this.after(ms, resolve));
  }

  /** For work that leaves the main thread. It takes a few milliseconds, in which other things may happen. */
  perform(work, isOnServer = false) {
    if (this.#isStill) return work();
    return new Promise((resolve, reject) => {
      const task = this.after(
        this.random() * LONGEST_WORK_MS,
        () => work().then(resolve, reject),
        isOnServer,
      );
      task.isDeviceWork = !isOnServer;
    });
  }

  /** For a device's work that also waits for other such work. That is done first, and then time stands still. */
  performAlone(work) {
    return this.perform(async () => {
      const next = () => this.#tasks.findIndex(({ isDeviceWork }) => isDeviceWork);
      for (; next() >= 0; await settled()) await this.#tasks.splice(next(), 1)[0].action();
      this.#isStill = true;
      return work().finally(() => {
        this.#isStill = false;
      });
    });
  }

  /** The steady clock stands still, and what falls due meanwhile happens on waking. */
  sleep(ms) {
    this.#wakesAt = Math.max(this.#wakesAt, this.now) + ms;
    this.slept += ms;
  }

  /** Runs `story` with the clocks, timers and randomness of this process replaced. */
  async run(story) {
    const restorers = this.#install();
    try {
      let isOver = false;
      const result = story().finally(() => {
        isOver = true;
      });
      result.catch(() => {});
      for (await settled(); !isOver; await settled()) await this.#next()();
      return await result;
    } finally {
      for (const restore of restorers) restore();
    }
  }

  #next() {
    const isAsleep = this.now < this.#wakesAt;
    const index = isAsleep
      ? this.#tasks.findIndex(({ isOnServer, at }) => isOnServer && at < this.#wakesAt)
      : 0;
    if (index < 0) this.now = this.#wakesAt;
    const [{ at, action }] = this.#tasks.splice(Math.max(0, index), 1);
    if (!action) return this.#next();
    this.now = Math.max(this.now, at);
    return action;
  }

  #install() {
    const [time, { random }, { sign }] = [this, this, SigningKey.prototype];
    return [
      replace(globalThis, {
        setTimeout: (action, ms = 0) => this.after(ms, () => void action()),
        clearTimeout: (task) => this.cancel(task),
      }),
      replace(Date, { now: () => this.now + this.wallError }),
      replace(performance, { now: () => Math.max(this.now, this.#wakesAt) - START - this.slept }),
      replace(Math, { random }),
      replace(crypto, {
        getRandomValues(array) {
          array.set(array.map(() => random() * 2 ** 32));
          return array;
        },
      }),
      replace(SigningKey.prototype, {
        sign(message) {
          return time.perform(() => sign.call(this, message));
        },
      }),
    ];
  }
}
