// Whatever befalls a player, an honest server is never accused.
import { expect, test } from 'vitest';
import { fileStore } from '../../src/client/file-store.js';
import { autoplay } from '../../src/client/index.js';
import { ONLINE_SCHEMES } from '../../src/dice/index.js';
import { scratchDirectory } from '../store/support/databases.js';
import { goBetween } from '../support/go-between.js';
import { clientInTest, restartable } from '../support/installation.js';
import { codesOf, verifyFiles } from '../support/match-files.js';
import { pick } from '../support/mutations.js';
import { ticketsFor } from '../support/players.js';
import { randomStrategy, seededRandom } from '../support/simulation.js';

const RUNS = Number(process.env.HONEST_RUNS ?? 4);
const MISHAPS_IN_RUN = 8;

/** White, with all that can happen to a device and its network. */
class Player {
  clients = [];
  stores = [fileStore(scratchDirectory())];

  constructor(between, ticket, seed) {
    Object.assign(this, { between, ticket, seed });
  }

  get client() {
    return this.clients.at(-1);
  }

  async open(options) {
    const client = await clientInTest({
      server: this.between.url,
      ...this.ticket,
      store: this.stores.at(-1),
      ...options,
    });
    this.clients.push(client);
    // Doubles that are dropped keep games short, so that mishaps also meet the set-up.
    this.playing = autoplay(client, {
      ...randomStrategy(this.seed, { doubles: 0.2 }),
      shouldTake: () => false,
    });
    this.playing.catch(() => {});
  }

  /** Loses the next command or answer, and the socket with it. */
  lose(way) {
    this.between[way] = (frame, link) => {
      if (!(frame.id ?? frame.ack)) return frame;
      this.between[way] = (later, other) => (other === link ? undefined : later);
      return void link.cut();
    };
  }

  async changeDevice(options) {
    const { dice, stage } = this.client.view.state;
    // Dice stay with the device that made them, so only a game that needs them no more can go on elsewhere.
    const needsKey = dice.scheme === 'sealed' && !options?.key;
    if (dice.scheme === 'live' || needsKey || stage !== 'play') return;
    this.client.close();
    this.stores.push(fileStore(scratchDirectory()));
    await this.open(options);
  }
}

const MISHAPS = {
  'a reload': (player) => {
    player.client.close();
    return player.open();
  },
  'a second tab': (player) => player.open(),
  'a lost command': (player) => player.lose('up'),
  'a lost answer': (player) => player.lose('down'),
  'another device, with the key': (player) => player.changeDevice({ key: player.client.secretKey }),
  'another device, with the token alone': (player) => player.changeDevice(),
  'a restart of the server': (_player, restart) => restart(),
};

async function run(seed, server, restart) {
  const random = seededRandom(`mishaps ${seed}`);
  const dice = ONLINE_SCHEMES[seed % ONLINE_SCHEMES.length];
  const tickets = await ticketsFor(server, { dice, length: 11, clock: 'relaxed' });
  const white = new Player(await goBetween(server), tickets.white, seed);
  const black = await clientInTest({ server, ...tickets.black });
  await white.open();
  const played = autoplay(black, { ...randomStrategy(seed, { doubles: 0.2 }), shouldTake: () => false });
  const met = [];
  for (let count = 0; count < MISHAPS_IN_RUN; count++) {
    const due = black.view.state.seq + 1 + Math.floor(random() * 12);
    await black.until(({ state }) => state.seq >= due || state.stage === 'ended');
    met.push(pick(random, Object.keys(MISHAPS)));
    await MISHAPS[met.at(-1)](white, restart);
  }
  await black.resignMatch().catch(() => {});
  await Promise.all([played, white.client.finished()]);

  const receipts = { black: black.receipt() };
  for (const [index, store] of white.stores.entries())
    receipts[`white-${index}`] = await store.load(tickets.id);
  expect(white.clients.map(({ view }) => view.alarm).filter(Boolean), met.join()).toEqual([]);
  for (const receipt of Object.values(receipts))
    expect((await verifyFiles({ receipt })).failure, met.join()).toBeNull();
  const { verdict, missing } = await verifyFiles(receipts);
  expect([verdict, codesOf(missing)], met.join()).toEqual(['proved', []]);
}

const SEEDS = Array.from({ length: RUNS }, (_, index) => index + 1);

test(
  'all receipts together prove the match',
  async () => {
    const start = await restartable();
    let server = await start();
    const restart = async () => {
      await server.close();
      server = await start();
    };
    for (const seed of SEEDS) await run(seed, server.url, restart);
  },
  60_000 * RUNS,
);
