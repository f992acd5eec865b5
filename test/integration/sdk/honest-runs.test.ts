// Whatever befalls a player, an honest server is never accused.
import { expect, test } from 'vitest';
import { autoplay, memoryStore } from '../../../src/entry/client.js';
import { fileStore } from '../../../src/sdk/file-store.js';
import { schemeFor } from '../../soak/lies/schemes.js';
import { goBetween } from '../../support/go-between.js';
import { clientInTest, restartable } from '../../support/installation.js';
import { codesOf, verifyFiles } from '../../support/match-files.js';
import { pick } from '../../support/mutations.js';
import { ticketsFor } from '../../support/players.js';
import { randomStrategy, seededRandom } from '../../support/simulation.js';
import { scratchDirectory } from '../db/support/databases.js';

/** By default, one run for each scheme. More runs have sealed dice half of the time. */
const SEEDS = process.env.HONEST_RUNS
  ? Array.from({ length: Number(process.env.HONEST_RUNS) }, (_, index) => index + 1)
  : [1, 2, 4, 6];

/** A device with this store commits no dice, since it saves them first. */
const unwritable = { ...memoryStore(), save: () => Promise.reject(new Error('The disk is full.')) };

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

  /** In the middle of a game. Live dice stay with the device that made them. */
  async changeDevice(linkOf) {
    if (this.client.view.state.dice.scheme === 'live') return;
    const { state } = await this.client.until(({ state }) => ['play', 'ended'].includes(state.stage));
    if (state.stage === 'ended') return;
    const link = linkOf?.(this.client);
    this.client.close();
    if (state.dice.scheme === 'sealed' && !link) await this.#beTurnedAway();
    else this.stores.push(fileStore(scratchDirectory()));
    await this.open(link);
  }

  /** A device that cannot open the game's dice is not seated, unless that game has just ended. */
  async #beTurnedAway() {
    await clientInTest({ server: this.between.url, ...this.ticket, store: unwritable }).then(
      (client) => client.close(),
      (error) => expect(error.code).toBe('secret-missing'),
    );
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
  'another device, by the seat link': (player) =>
    player.changeDevice(({ secretKey, seen }) => ({ key: secretKey, seen })),
  'another device, with the key': (player) => player.changeDevice(({ secretKey }) => ({ key: secretKey })),
  'another device, with the token alone': (player) => player.changeDevice(),
  'a restart of the server': (_player, restart) => restart(),
};

async function run(seed, server, restart) {
  const random = seededRandom(`mishaps ${seed}`);
  const dice = schemeFor(seed);
  const tickets = await ticketsFor(server, { dice, length: 11, clock: 'relaxed' });
  const white = new Player(await goBetween(server), tickets.white, seed);
  const black = await clientInTest({ server, ...tickets.black });
  await white.open();
  const played = autoplay(black, { ...randomStrategy(seed, { doubles: 0.2 }), shouldTake: () => false });
  const met = [];
  // Every run meets every mishap, in an order of its own.
  for (const toCome = new Set(Object.keys(MISHAPS)); toCome.size > 0; toCome.delete(met.at(-1))) {
    const due = black.view.state.seq + 1 + Math.floor(random() * 12);
    await black.until(({ state }) => state.seq >= due || state.stage === 'ended');
    met.push(pick(random, [...toCome]));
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
  const { verdict, missing, warnings } = await verifyFiles(receipts);
  expect([verdict, codesOf(missing)], met.join()).toEqual(['proved', []]);
  expect(codesOf(warnings), met.join()).not.toContain('false-file');
  const { game, keysOwed } = black.view.state;
  expect(
    keysOwed.filter((owed) => owed.game < game - 1),
    met.join(),
  ).toEqual([]);
}

test(
  'all receipts together prove the match @soak',
  async () => {
    const start = await restartable();
    let server = await start();
    const restart = async () => {
      await server.close();
      server = await start();
    };
    for (const seed of SEEDS) await run(seed, server.url, restart);
  },
  60_000 * SEEDS.length,
);
