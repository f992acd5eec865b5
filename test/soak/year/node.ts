import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { SETTINGS } from '../../integration/accounts/support.js';

const SCRIPT = new URL('node-process.mjs', import.meta.url);

/** Only the waits and limits that are meant for people differ from the defaults. */
const SITE = {
  ...SETTINGS,
  NODE_ENV: 'production',
  PORT: '0',
  LOG_LEVEL: 'warn',
  START_SECONDS: '0',
  COMMANDS_PER_SECOND: '1000000',
  MATCHES_PER_MINUTE: '1000000',
  ORGANISERS: 'members',
  ADDRESS_SHARE: '100',
};

/** A server in a process of its own, so that its memory is its alone. It takes one order at a time. */
export class YearNode {
  url = '';
  readonly #child: ChildProcess;
  readonly #ended: Promise<unknown>;

  private constructor(child: ChildProcess) {
    this.#child = child;
    this.#ended = once(child, 'exit');
  }

  static async start(dataDir: string, now: number, settings = {}): Promise<YearNode> {
    const env = { ...process.env, ...SITE, DATA_DIR: dataDir, DATABASE_URL: '', ...settings };
    const node = new YearNode(fork(SCRIPT, [`${now}`], { env, execArgv: [] }));
    node.url = await node.#answer();
    return node;
  }

  get port(): number {
    return Number(new URL(this.url).port);
  }

  /** One of the `orders` of the process. */
  tell(order: string, ...values: unknown[]) {
    this.#child.send([order, ...values]);
    return this.#answer();
  }

  async stop(): Promise<void> {
    await this.tell('stop');
    this.#child.disconnect();
    await this.#ended;
  }

  #answer() {
    return new Promise((resolve, reject) => {
      const fail = (): void => reject(new Error('The server has died.'));
      this.#child.once('exit', fail).once('message', ([answer]) => {
        this.#child.off('exit', fail);
        resolve(answer);
      });
    });
  }
}
