import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { memoryStore } from '../../../src/entry/client.js';
import { clockTerms, diceWait } from '../../../src/game/match/index.js';
import { bySeat, opponentOf, SEATS } from '../../../src/game/rules/index.js';
import { fileStore } from '../../../src/sdk/file-store.js';
import { SeatDice } from '../../../src/sdk/seat-dice.js';
import { Simulation, seededRandom, TIMING } from '../../support/simulation.js';
import { House } from './house.js';
import { Liar } from './liar.js';
import { MISDEEDS } from './misdeeds.js';
import { MISHAPS, MISHAPS_OF_TIME } from './mishaps.js';
import { Network } from './network.js';
import { Player } from './player.js';
import { replace, VirtualTime } from './virtual-time.js';

const CLOCK = 'fast';
const EVENTS = { least: 20, leastIfSealed: 26, afterLastTurn: 8, most: 60 };
/** Longer than a clock lasts, so that only a match that is stuck is aborted for it. */
const LONGEST_SECONDS = 300;
/** Time to notice a dead link, and to come back. */
const WINDING_UP_MS = 12_000;

function creationOf({ seed, terms, startMs }) {
  const timing = { ...TIMING, offsetMs: 30_000, startMs };
  const created = { takesSignatures: true, requiresSignatures: true };
  return new Simulation({ seed, ...terms, clock: clockTerms(CLOCK, terms.length), timing, created })
    .events[0];
}

/** Steps in where clients do their part for the dice. Gives a function that ends this. */
function overseeDice({ misdeed }, scene) {
  const { owed } = SeatDice.prototype;
  return replace(SeatDice.prototype, {
    owed(state, seat) {
      const work = async () => {
        const command = await owed.call(this, state, seat);
        return command && misdeed && seat !== scene.victim.seat
          ? MISDEEDS[misdeed](scene, command, state)
          : command;
      };
      // A file is locked off the main thread, and virtual time would run on without it.
      const wait = state.terms.dice === 'sealed' && diceWait(state);
      return wait?.for === 'upload' && wait.from.includes(seat) ? scene.time.performAlone(work) : work();
    },
  });
}

/** Lets the mishaps happen, and runs on until a little after the last lie or mishap. */
async function direct(plot, scene) {
  const { time, random, house, liar, players, victim } = scene;
  const toCome = new Set(plot.mishaps);
  const count = () => house.worlds[victim.seat].events.length;
  house.onWork = () => {
    for (const mishap of toCome) {
      if (mishap.at > count()) continue;
      toCome.delete(mishap);
      const befall = MISHAPS[mishap.name] ?? MISHAPS_OF_TIME[mishap.name];
      time.after(random() ** 3 * 1000, () => void befall({ ...scene, player: players[mishap.seat] }));
    }
  };
  const isOver = () =>
    house.worlds[victim.seat].state.stage === 'ended' || victim.tab.error || victim.tab.client?.view.alarm;
  let [lastEvent, isEnding] = [plot.terms.dice === 'sealed' ? EVENTS.leastIfSealed : EVENTS.least, false];
  for (let second = 0; second < LONGEST_SECONDS && !isOver(); second++) {
    if (liar.hasMoreToTell || toCome.size > 0)
      lastEvent = Math.max(lastEvent, count() + EVENTS.afterLastTurn);
    await time.wait(1000);
    if (isEnding || count() < Math.min(lastEvent, EVENTS.most)) continue;
    isEnding = true;
    if (plot.ending === 'abort') return;
    if (plot.ending === 'absence') victim.closeTabs();
    else victim.wantsToResign = true;
  }
}

/** Each player looks at the result, and some on their other devices too. */
async function windUp({ time, random, house, liar, players }) {
  liar.stop();
  house.onWork = () => {};
  await house.work(() => house.abort());
  await time.wait(WINDING_UP_MS);
  for (const player of Object.values(players).filter(({ isAccomplice }) => !isAccomplice)) {
    const { device: last, client } = player.tab;
    const hasSeenEnd = client?.view.state.stage === 'ended' && client.view.connection === 'online';
    player.onTraffic = () => {};
    for (const device of player.devices.filter((device) =>
      device === last ? !hasSeenEnd : random() < 0.5,
    )) {
      player.open(device);
      await time.wait(1000);
    }
  }
  for (const player of Object.values(players)) player.closeTabs();
  await time.wait(1000);
}

/** Plays a plot between real clients, and gives all who took part, with each seat's receipts. */
export async function playMatch(plot) {
  const random = seededRandom(`match ${plot.seed}`);
  const time = new VirtualTime(random);
  const house = new House(time);
  const network = new Network(time, house);
  const created = creationOf(plot);
  const agreed = plot.knowsTerms ? { ...plot.terms, clock: CLOCK, listed: false, rated: false } : {};
  const folder = plot.store === 'files' && mkdtempSync(join(tmpdir(), 'fairgammon-lies-'));
  const storeFor = (seat) =>
    folder && seat === plot.victim ? () => fileStore(mkdtempSync(join(folder, 'device-'))) : memoryStore;
  const players = bySeat(
    (seat) => new Player(seat, network, storeFor(seat), { id: created.terms.id, agreed }),
  );
  const [victim, opponent] = [players[plot.victim], players[opponentOf(plot.victim)]];
  const accomplice = plot.hasAccomplice ? Object.assign(opponent, { isAccomplice: true }) : undefined;
  const scene = { time, random, house, players, victim, accomplice };
  const liar = new Liar(plot.lies, scene);
  const stopOverseeing = overseeDice(plot, scene);
  try {
    await network.run(async () => {
      for (const seat of SEATS) players[seat].open();
      await house.open(created, liar);
      await direct(plot, { ...scene, liar });
      await windUp({ ...scene, liar });
    });
    const receipts = { white: await players.white.receipts(), black: await players.black.receipts() };
    return { house, players, told: liar.told, receipts };
  } finally {
    stopOverseeing();
    if (folder) rmSync(folder, { recursive: true });
  }
}
