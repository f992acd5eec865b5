import { SEATS } from '../../src/game/rules/index.js';

const HEX = 'ab'.repeat(32);

export const pick = (random, items) => items[Math.floor(random() * items.length)];

/** Values that a field of some event may hold, so that a change is often still well formed. */
const VALUES = [
  null,
  true,
  false,
  0,
  1,
  2,
  3,
  6,
  HEX,
  ...SEATS,
  'timeout',
  'score',
  'drop',
  [3, 1],
  [[6, 6]],
];

/** Every field of every event, and one that no event has. */
const FIELDS =
  `seat dice throws steps offset offsets share next commitment value winner points by score reason
  password paused game gameId crawford black text later`.split(/\s+/);

function otherValue(random, value) {
  if (Array.isArray(value) && value.length > 0) {
    const index = Math.floor(random() * value.length);
    return pick(random, [
      () => value.with(index, otherValue(random, value[index])),
      () => value.toReversed(),
      () => value.slice(1),
      () => [...value, value[0]],
    ])();
  }
  if (value && typeof value === 'object' && !Array.isArray(value)) return changeField(random, value);
  if (typeof value === 'number') return value + pick(random, [-1, 1, 2]);
  if (SEATS.includes(value)) return SEATS.find((seat) => seat !== value);
  if (typeof value === 'string' && /^[0-9a-f]{64,}$/.test(value)) return value.slice(1) + value[0];
  return pick(random, VALUES);
}

function changeField(random, object) {
  const field = pick(random, Object.keys(object));
  return { ...object, [field]: otherValue(random, object[field]) };
}

const stampOf = ({ seq, at }) => ({ seq, at });

/** Ways to bend one event. `others` are events from anywhere in the same match. */
export const MUTATIONS = {
  'changes a field': (random, event) => changeField(random, event),
  'adds a field': (random, event) => ({ [pick(random, FIELDS)]: pick(random, VALUES), ...event }),
  'removes a field': (random, event) => {
    const { [pick(random, Object.keys(event))]: _removed, ...rest } = event;
    return rest;
  },
  'swaps the author': (random, event) => ({ ...event, seat: pick(random, [...SEATS, null]) }),
  'swaps the type': (random, event, others) => ({ ...event, type: pick(random, others).type }),
  'tells another event': (random, event, others) => {
    // By type first, or the many moves would crowd out the rare events.
    const type = pick(random, [...new Set(others.map((other) => other.type))]);
    const other = pick(
      random,
      others.filter((candidate) => candidate.type === type),
    );
    return { ...other, ...stampOf(event) };
  },
  'resigns for a player': (random, event) => ({
    ...stampOf(event),
    type: 'match-resigned',
    seat: pick(random, SEATS),
  }),
};

/** One or two mutations, since a lie may need a second change to look well formed. */
export function mutate(random, event, others) {
  const once = (from) => pick(random, Object.values(MUTATIONS))(random, from, others);
  return random() < 0.5 ? once(event) : once(once(event));
}
