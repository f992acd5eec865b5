import { ANSWER_LIES } from './lies/answers.js';
import { EVENT_LIES } from './lies/events.js';
import { FILE_LIES } from './lies/files.js';
import { OPENING_LIES } from './lies/openings.js';
import { SECRET_LIES } from './lies/secrets.js';
import { TERM_LIES } from './lies/terms.js';
import { TIME_LIES } from './lies/time.js';

/**
 * A lie has one hook, which gets the scene and then the first event, an event that is due, or a lawful command.
 * The first gives the event to tell. The others say whether they had a use for this one, and are asked until they do.
 */
export const LIES = {
  ...EVENT_LIES,
  ...ANSWER_LIES,
  ...TERM_LIES,
  ...TIME_LIES,
  ...SECRET_LIES,
  ...Object.fromEntries(
    Object.entries({ ...OPENING_LIES, ...FILE_LIES }).map(([name, lie]) => [
      name,
      { ...lie, needsSealed: true },
    ]),
  ),
};

/** Tells a plot's lies, each at its first chance from its event on. */
export class Liar {
  /** The names of those that it has told. */
  told = [];
  #untold;
  #intercepts = new Set();
  #scene;

  constructor(lies, scene) {
    this.#untold = new Set(lies);
    this.#scene = { ...scene, liar: this };
  }

  get hasAccomplice() {
    return this.#scene.accomplice !== undefined;
  }

  get hasMoreToTell() {
    return this.#untold.size > 0;
  }

  /** For a lie that goes on. `handle` says whether it has dealt with a command. Gives a function that ends this. */
  intercept(handle) {
    this.#intercepts.add(handle);
    return () => this.#intercepts.delete(handle);
  }

  stop() {
    this.#untold.clear();
    this.#intercepts.clear();
  }

  onCreation(created) {
    const lies = [...this.#untold].filter(({ name }) => LIES[name].onCreation);
    for (const lie of lies) this.#markTold(lie);
    return lies.reduce((event, { name }) => LIES[name].onCreation(this.#scene, event), created);
  }

  onEvent(world, due) {
    return this.#offer('onEvent', world, world, due);
  }

  async onCommand(command) {
    for (const handle of this.#intercepts) if (await handle(command)) return true;
    return this.#offer('onCommand', this.#scene.house.worldOf(command.tab), command);
  }

  async #offer(hook, { events }, ...args) {
    for (const lie of this.#untold) {
      if (events.length + 1 < lie.at || !(await LIES[lie.name][hook]?.(this.#scene, ...args))) continue;
      this.#markTold(lie);
      return true;
    }
    return false;
  }

  #markTold(lie) {
    this.#untold.delete(lie);
    this.told.push(lie.name);
  }
}
