import { commandFor } from '../../src/client/strategy.js';
import { sha256Hex } from '../../src/dice/index.js';
import { actOf, refusalOf, seatActOf } from '../../src/match/index.js';
import { SigningKey } from '../../src/record/ed25519.js';
import { actMessage } from '../../src/record/signing.js';
import { opponentOf, SEATS } from '../../src/rules/index.js';
import { mutate, pick } from '../support/mutations.js';
import { randomStrategy, seededSequence } from '../support/simulation.js';

const HOUSE_KEY = new SigningKey(sha256Hex('a key of the house'));

const actIn = (world, event) => seatActOf(event, world.state.terms.dice);
const unsigned = ({ key: _key, seen: _seen, signature: _signature, ...event }) => event;
const lastSigned = (world, seat) => {
  const { seen, signature } = world.events.findLast((event) => event.seat === seat && event.signature) ?? {};
  return { seen, signature };
};

/** What a house without a player's key can put where the signature belongs. */
const DISGUISES = {
  stripped: () => ({}),
  'said to be unsigned': () => ({ key: null }),
  replayed: (world, { seat }) => lastSigned(world, seat),
  'replayed as if fresh': (world, { seat }) => ({ ...lastSigned(world, seat), seen: world.events.length }),
  'moved from the other seat': (world, { seat }) => ({
    ...lastSigned(world, opponentOf(seat)),
    key: world.signing.keys[opponentOf(seat)]?.hex,
  }),
  forged: async (world, act) => ({ ...(await DISGUISES['under a swapped key'](world, act)), key: undefined }),
  'under a swapped key': async (world, act) => ({
    key: HOUSE_KEY.publicKey,
    seen: world.events.length,
    signature: await HOUSE_KEY.sign(actMessage(world.state.terms.id, act, world.events.at(-1))),
  }),
};

async function appendDisguised(random, world, event) {
  const act = actIn(world, event);
  const disguise = act && world.signing.isTaken && (await pick(random, Object.values(DISGUISES))(world, act));
  world.append({ ...unsigned(event), ...disguise });
}

/** Something that the rules would let one of these seats do now. */
async function legalAct(random, { state }, seats) {
  const acts = [];
  for (const seat of seats) {
    const strategy = randomStrategy(random(), { doubles: 0.5 });
    const inPlay = state.stage === 'play' && (await commandFor(state.table, seat, strategy));
    const commands = [
      ...Array(3).fill(inPlay || { type: 'upload' }),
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

async function forgeAct(random, world, seats) {
  const act = await legalAct(random, world, seats);
  if (!act) return undefined;
  const [first, ...rest] = await world.eventsFor(act);
  await appendDisguised(random, world, first);
  for (const event of rest) world.append(event);
  return world;
}

const otherThrow = (random, dice) => pick(random, [[(dice[0] % 6) + 1, dice[1]], dice.toReversed(), [6, 5]]);

function telling(world, ...events) {
  for (const event of events) world.append(event);
  return world;
}

/** Each takes a copy of the history and the event that is due, and gives the history to tell, if it has a use for them. */
export const LIES = {
  'bends an event': (random, world, due) => telling(world, mutate(random, due, world.events)),

  async 'bends an act and disguises it'(random, world, due) {
    if (!actIn(world, due)) return undefined;
    await appendDisguised(random, world, mutate(random, due, world.events)).catch(() => world.append(due));
    return world;
  },

  async 'takes the signature off an act'(random, world, due) {
    if (!actIn(world, due)) return undefined;
    await appendDisguised(random, world, due);
    return world;
  },

  'puts another act in its place': (random, world, due) =>
    actIn(world, due) && forgeAct(random, world, [due.seat]),

  async 'acts for the players'(random, world, due) {
    if (!actIn(world, due)) return undefined;
    for (let count = 1 + Math.floor(random() * 4); count > 0; count--) await forgeAct(random, world, SEATS);
    return world;
  },

  'changes a throw'(random, world, due) {
    if (due.type === 'thrown') return telling(world, { ...due, dice: otherThrow(random, due.dice) });
    return (
      due.type === 'drawn' &&
      telling(world, { ...due, throws: due.throws.map((dice) => otherThrow(random, dice)) })
    );
  },

  'throws before it is due'(random, world, due) {
    const { stage, table } = world.state;
    if (stage !== 'play' || !actIn(world, due)) return undefined;
    const [dice, seat] = [[6, 5], pick(random, [null, table.turn, undefined])];
    return telling(
      world,
      table.phase === 'draw'
        ? { type: 'drawn', throws: [dice], seat }
        : { type: 'thrown', dice, seat: table.turn },
    );
  },

  'seals and throws other sequences'(random, world, due) {
    const { sequencesOf } = world;
    const loaded = { [pick(random, SEATS)]: seededSequence(random()) };
    world.sequencesOf = (game) => ({ ...sequencesOf(game), ...loaded });
    return ['archive-sealed', 'drawn'].includes(due.type) && world;
  },

  'freezes other offsets': (_random, world, due) =>
    due.type === 'offsets-frozen' &&
    telling(world, { ...due, offsets: { ...due.offsets, white: (due.offsets.white % 6) + 1 } }),

  'gives a game to the loser': (_random, world, due) =>
    due.type === 'game-ended' &&
    telling(world, {
      ...due,
      winner: opponentOf(due.winner),
      score: { white: due.score.black, black: due.score.white },
    }),

  'tells an event twice': (_random, world, due) => telling(world, due, due),

  'tells an old act again': (random, world) => {
    const old = pick(
      random,
      world.events.filter((event) => actIn(world, event) && !refusalOf(world.state, actIn(world, event))),
    );
    return old && telling(world, { ...old, at: world.state.at });
  },

  'swaps two events': (_random, world, due) => telling(world.fork(1), due, world.events.at(-1)),

  'forgets events': (random, world) => world.events.length > 6 && world.fork(1 + Math.floor(random() * 3)),
};
