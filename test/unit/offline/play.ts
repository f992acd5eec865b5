import { storyOf } from '../../../src/formats/story.js';
import { sha256Hex } from '../../../src/game/dice/index.js';
import { actorOf } from '../../../src/game/match/index.js';
import { callDraw, goOn, sendCommand, startMatch } from '../../../src/offline/index.js';
import { commandFor } from '../../../src/sdk/strategy.js';
import { randomStrategy } from '../../support/simulation.js';

export const SETTINGS = { variant: 'backgammon', length: 1, cube: false, level: 'expert' };

/** A device whose seeds follow from a label, or begin with the given ones. */
export function deviceOf(label, ...firstSeeds) {
  let [now, games] = [1_700_000_000_000, 0];
  return {
    now: () => (now += 1000),
    newSeed: () => new Uint8Array(Buffer.from(firstSeeds[games++] ?? sha256Hex(`${label}:${games}`), 'hex')),
  };
}

export const gamesOf = (match) => storyOf(match.events).games;

/** Plays both seats, and gives the match after every step. */
export async function* stepsOf(
  start,
  { device = deviceOf(0), text = '', strategy = randomStrategy(1) } = {},
) {
  let match = start;
  yield match;
  while (match.state.stage !== 'ended') {
    const { stage, table } = match.state;
    const seat = actorOf(table);
    match =
      stage === 'setup'
        ? await callDraw(goOn(match), text, device)
        : await sendCommand(match, seat, await commandFor(table, seat, strategy), device);
    yield match;
  }
}

export async function play({ settings, until = () => false, device = deviceOf(0), ...options } = {}) {
  let match = await startMatch({ ...SETTINGS, ...settings }, device);
  for await (match of stepsOf(match, { device, ...options })) if (until(match.state)) break;
  return match;
}
