// Lies in the history itself.

import { sha256Hex } from '../../../../src/game/dice/index.js';
import { actOf, refusalOf, seatActOf } from '../../../../src/game/match/index.js';
import { SigningKey } from '../../../../src/game/record/ed25519.js';
import { opponentOf, SEATS } from '../../../../src/game/rules/index.js';
import { commandFor } from '../../../../src/sdk/strategy.js';
import { mutate, pick } from '../../../support/mutations.js';
import { randomStrategy, seededSequence } from '../../../support/simulation.js';
import { DISGUISES, signedBy } from '../disguises.js';

const actIn = (world, event) => seatActOf(event, world.state.terms.dice);
const unsigned = ({ key: _key, seen: _seen, signature: _signature, ...event }) => event;

/** An accomplice's acts need no disguise. */
export async function appendDisguised({ random, accomplice }, world, event) {
  const act = actIn(world, event);
  const disguise =
    accomplice && act?.seat === accomplice.seat
      ? await signedBy(new SigningKey(accomplice.secretKey), world, act)
      : act && (await pick(random, Object.values(DISGUISES))(world, act));
  return world.append({ ...unsigned(event), ...disguise });
}

/** Something that the rules would let one of these seats do now. */
async function legalAct(random, { state }, seats) {
  const acts = [];
  for (const seat of seats) {
    const strategy = randomStrategy(random(), { doubles: 0.5 });
    const inPlay = state.stage === 'play' && (await commandFor(state.table, seat, strategy));
    const commands = [
      ...Array(3).fill(inPlay || { type: 'upload', file: btoa('no file') }),
      ...Array(2).fill({ type: 'offset', offset: pick(random, [1, 2, 3, 4, 5, 6]) }),
      ...Array(2).fill({ type: 'ready', offsets: state.dice.offsets ?? {} }),
      { type: 'commit', commitment: sha256Hex(`${random()}`) },
      { type: 'offer-resignation', value: 1 },
      { type: 'resign-match' },
    ];
    acts.push(...commands.map((command) => actOf(state, seat, command)));
  }
  return pick(
    random,
    acts.filter((act) => !refusalOf(state, act)),
  );
}

export async function forgeAct(scene, world, seats) {
  const act = await legalAct(scene.random, world, seats);
  const [first, ...rest] = act ? await world.eventsFor(act) : [];
  return first && (await appendDisguised(scene, world, first)).append(...rest);
}

const otherThrow = (random, dice) => pick(random, [[(dice[0] % 6) + 1, dice[1]], dice.toReversed(), [6, 5]]);

/** Each takes a copy of the history and the event that is due, and gives the history to tell, if it has a use for them. */
const BENDS = {
  'bends an event': ({ random }, world, due) => world.append(mutate(random, due, world.events)),

  'bends an act and disguises it': (scene, world, due) =>
    actIn(world, due) &&
    appendDisguised(scene, world, mutate(scene.random, due, world.events)).catch(() => undefined),

  'takes the signature off an act': (scene, world, due) =>
    actIn(world, due) && appendDisguised(scene, world, due),

  'puts another act in its place': (scene, world, due) =>
    actIn(world, due) && forgeAct(scene, world, [due.seat]),

  async 'acts for the players'(scene, world, due) {
    if (!actIn(world, due)) return undefined;
    for (let count = pick(scene.random, [1, 2, 3, 4]); count > 0; count--)
      await forgeAct(scene, world, SEATS);
    return world;
  },

  'changes a throw'({ random }, world, due) {
    if (due.type === 'thrown') return world.append({ ...due, dice: otherThrow(random, due.dice) });
    return (
      due.type === 'drawn' &&
      world.append({ ...due, throws: due.throws.map((dice) => otherThrow(random, dice)) })
    );
  },

  'throws before it is due'({ random }, world, due) {
    const { stage, table } = world.state;
    if (stage !== 'play' || !actIn(world, due)) return undefined;
    const [dice, seat] = [[6, 5], pick(random, [null, table.turn, undefined])];
    return world.append(
      table.phase === 'draw'
        ? { type: 'drawn', throws: [dice], seat }
        : { type: 'thrown', dice, seat: table.turn },
    );
  },

  'seals and throws other sequences'({ random }, world, due) {
    const { sequencesOf } = world;
    if (!['archive-sealed', 'drawn'].includes(due.type) || !sequencesOf(world.state)) return undefined;
    const loaded = { [pick(random, SEATS)]: seededSequence(random()) };
    return Object.assign(world, { sequencesOf: (state) => ({ ...sequencesOf(state), ...loaded }) });
  },

  'freezes other offsets': (_scene, world, due) =>
    due.type === 'offsets-frozen' &&
    world.append({ ...due, offsets: { ...due.offsets, white: (due.offsets.white % 6) + 1 } }),

  'gives a game to the loser': (_scene, world, due) =>
    due.type === 'game-ended' &&
    world.append({
      ...due,
      winner: opponentOf(due.winner),
      score: { white: due.score.black, black: due.score.white },
    }),

  'tells an event twice': (_scene, world, due) => world.append(due, due),

  'tells an old act again'({ random }, world) {
    const isLawfulAgain = (event) => actIn(world, event) && !refusalOf(world.state, actIn(world, event));
    const old = pick(random, world.events.filter(isLawfulAgain));
    return old && world.append({ ...old, at: world.state.at });
  },

  'swaps two events': (_scene, world, due) =>
    world.events.length > 3 && world.fork(1).append(due, world.events.at(-1)),

  'forgets events': ({ random }, world) => world.events.length > 6 && world.fork(pick(random, [1, 2, 3])),
};

/** The ways in which news can reach a tab. */
export const DELIVERIES = {
  live: () => {},
  'after a reconnection': (_house, line) => line.close(),
  'in an unasked welcome': (house, line) => house.welcome(line),
};

/** Shows the bent history to the victim, and half of the time to the opponent too. */
export const telling = (bend) => ({
  async onEvent(scene, world, due) {
    const { house, random, victim, accomplice } = scene;
    const bent = world === house.worlds[victim.seat] && (await bend(scene, world.fork(), due));
    if (!bent) return false;
    bent.append(...(await bent.eventsFor(undefined)));
    const deliver = pick(random, Object.values(DELIVERIES));
    for (const seat of accomplice || random() < 0.5 ? SEATS : [victim.seat]) {
      house.worlds[seat] = bent;
      for (const line of house.linesOf(seat)) deliver(house, line);
    }
    void accomplice?.startOver();
    return true;
  },
});

export const EVENT_LIES = Object.fromEntries(
  Object.entries(BENDS).map(([name, bend]) => [name, telling(bend)]),
);
