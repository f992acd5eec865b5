import assert from 'node:assert/strict';
import { autoplay, MatchClient, memoryStore } from '../../src/client/index.js';
import { ONLINE_SCHEMES } from '../../src/dice/index.js';
import { bySeat, opponentOf, SEATS, VARIANTS } from '../../src/rules/index.js';
import { InputError } from '../../src/verify/index.js';
import { verifyFiles } from '../support/match-files.js';
import { pick } from '../support/mutations.js';
import { randomStrategy, Simulation, seededRandom, seededSequence, TIMING } from '../support/simulation.js';
import { House } from './house.js';
import { LIES } from './lies.js';
import { hasFalseAct, hasFalseHouseEvent, hasFalseSignature } from './truth.js';
import { World } from './world.js';

const EVENTS_AFTER_LIE = 10;
const LAST_EVENT = 90;
/** A lie may leave both players waiting for each other. Ending such a match too soon only shortens it. */
const STALLED_MS = 400;

function plotOf(seed, kind) {
  const random = seededRandom(`lie ${seed}`);
  const name = kind ?? pick(random, Object.keys(LIES));
  const needsSequences = /sequences|offsets/.test(name);
  return {
    name,
    lie: (...args) => LIES[name]?.(random, ...args),
    at: 4 + Math.floor(random() ** 1.5 * 45),
    victims: pick(random, [['white'], ['black'], SEATS, SEATS]),
    delivery: pick(random, [
      'live',
      'live',
      'after a reconnection',
      'after a reconnection',
      'in an unasked welcome',
    ]),
    dice: pick(random, needsSequences ? ['classic', 'mixed'] : ONLINE_SCHEMES),
    variant: pick(random, VARIANTS),
    takesSignatures: random() < 0.7,
  };
}

async function openWorld({ dice, variant, takesSignatures }, seed, sequencesOf) {
  const world = new World(sequencesOf);
  const [created] = new Simulation({
    seed,
    dice,
    variant,
    length: 5,
    cube: true,
    timing: { ...TIMING, startMs: 0 },
  }).events;
  world.append({ ...created, at: Date.now(), takesSignatures });
  for (const event of await world.eventsFor({ type: 'player-joined', black: { name: 'Bob', bot: false } }))
    world.append(event);
  return world;
}

/** Plays until a little after the lie, and gives both receipts. */
async function play(house, seed, sequencesOf) {
  const server = await house.listen();
  const { id } = house.worlds.white.state.terms;
  const stores = bySeat(memoryStore);
  const connect = (seat) =>
    MatchClient.connect({
      server,
      id,
      token: seat,
      store: stores[seat],
      sequenceFor: (game) => sequencesOf(game)[seat],
    });
  const clients = await Promise.all(SEATS.map(connect));
  let stalled;
  let lastEvent = LAST_EVENT;
  await new Promise((resolve) => {
    house.onWork = () => {
      const count = Math.max(...SEATS.map((seat) => house.worlds[seat].events.length));
      if (house.hasLied) lastEvent = Math.min(lastEvent, count + EVENTS_AFTER_LIE);
      clearTimeout(stalled);
      if (count >= lastEvent) resolve();
      else if (house.hasLied) stalled = setTimeout(resolve, STALLED_MS);
    };
    // Doubles that are often dropped bring the ends of games within reach.
    for (const [index, client] of clients.entries()) {
      const strategy = {
        ...randomStrategy(seed + index, { doubles: 0.3 }),
        shouldTake: () => seed % 3 === 0,
      };
      autoplay(client, strategy, { offsetFor: () => 2 + index }).then(resolve, resolve);
    }
  });
  await house.finish();
  clearTimeout(stalled);
  const isTold = (seat) => (view) =>
    view.connection === 'online' && view.events.length >= house.worlds[seat].events.length;
  await Promise.allSettled(
    clients.map(async (client) => {
      if ((await client.until(isTold(client.view.seat))).state.stage === 'ended') await client.finished();
    }),
  );
  for (const client of clients) client.close();
  house.close();
  await new Promise(setImmediate);
  return { white: await stores.white.load(id), black: await stores.black.load(id) };
}

function reportOn(receipts) {
  return verifyFiles(receipts).catch((error) => {
    if (error instanceof InputError) return { verdict: 'no verdict', warnings: [] };
    throw error;
  });
}

/**
 * One match with one lie, or with `kind` "none" with none. Throws if the verdicts are kinder than the truth,
 * and otherwise says what became of the lie.
 */
export async function tryLie(seed, kind) {
  const plot = plotOf(seed, kind);
  const made = new Map();
  const sequencesOf = (game) =>
    made.get(game) ??
    made
      .set(
        game,
        bySeat((seat) => seededSequence(`${seed} ${game} ${seat}`)),
      )
      .get(game);
  const house = new House(await openWorld(plot, seed, sequencesOf), plot);
  const receipts = await play(house, seed, sequencesOf);
  const reports = {
    white: await reportOn({ white: receipts.white }),
    black: await reportOn({ black: receipts.black }),
  };
  const isProved = (seat) => reports[seat].verdict === 'proved';
  const check = (holds, rule) => assert.ok(holds, `Seed ${seed}: ${rule}. ${JSON.stringify(plot)}`);

  const asked = bySeat((seat) => {
    const { commands } = receipts[seat];
    check(
      [...house.heard[seat].keys()].every((id) => commands.some((command) => command.id === id)),
      'a command is not in its receipt',
    );
    return commands.filter(({ id }) => !house.heard[seat].get(id)?.refusal).map(({ act }) => act);
  });
  if (!house.hasLied) {
    check(SEATS.every(isProved), 'an honest match is not proved');
    return { plot, outcome: 'untold' };
  }

  let outcome = 'changed no throw, offset, act, signature or result';
  for (const seat of SEATS) {
    const { events } = house.worlds[seat];
    const opponent = opponentOf(seat);
    const isFalse = await hasFalseHouseEvent(events, sequencesOf).catch(() => true);
    const isMissigned =
      plot.takesSignatures && hasFalseSignature(events, seat, [...house.heard[seat].values()]);
    if (isFalse || isMissigned || hasFalseAct(events, seat, asked[seat])) {
      check(!isProved(seat), `${seat} was cheated, and has a proof`);
      outcome = `the cheated player has: ${reports[seat].verdict}`;
      continue;
    }
    if (!hasFalseAct(events, opponent, asked[opponent]) || house.worlds[opponent] === house.worlds[seat])
      continue;
    // Only this player was shown acts that the opponent never made.
    outcome = `the cheated player has: ${reports[seat].verdict}`;
    if (!isProved(seat)) continue;
    check((await reportOn(receipts)).verdict === 'failed', 'two histories pass when compared');
    const isWarned = reports[seat].warnings.some(({ values }) => values.seat === opponent);
    check(isWarned || !plot.takesSignatures, `${seat} is not told that the opponent's key changed`);
    outcome = 'an opponent made up for one seat: failed once both receipts are compared';
  }
  return { plot, outcome };
}
