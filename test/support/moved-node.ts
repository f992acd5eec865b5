// A node as a process of its own, whose clock stands still until the test that started it says otherwise.
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';

const SCRIPT = new URL('moved-node-process.mjs', import.meta.url);

interface Order {
  readonly skipTo?: number;
  readonly liveMs?: number;
  /** It kills itself in the next step of a tournament, when all is written and nothing is committed. */
  readonly dieInStep?: boolean;
}

export class MovedNode {
  url = '';
  #child: ChildProcess;
  #ended: Promise<unknown>;

  constructor(readonly settings) {}

  get isAlive() {
    return this.#child.exitCode === null && this.#child.signalCode === null;
  }

  async start(now: number) {
    this.#child = fork(SCRIPT, [`${now}`], { env: this.settings, execArgv: [] });
    this.#ended = once(this.#child, 'exit');
    [this.url] = await this.#answer();
    if (!this.isAlive) throw new Error('The node did not start.');
    return this;
  }

  /** Resolves when the node has done all that is then due, or has died. */
  async tell(order: Order) {
    if (this.isAlive && this.#child.send(order, () => {})) await this.#answer();
  }

  async kill() {
    this.#child.kill('SIGKILL');
    await this.#ended;
  }

  #answer() {
    return Promise.race([once(this.#child, 'message'), this.#ended]);
  }
}
