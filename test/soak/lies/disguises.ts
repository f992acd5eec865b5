import { sha256Hex } from '../../../src/game/dice/index.js';
import { SigningKey } from '../../../src/game/record/ed25519.js';
import { actMessage } from '../../../src/game/record/signing.js';
import { opponentOf } from '../../../src/game/rules/index.js';

const HOUSE_KEY = new SigningKey(sha256Hex('a key of the house'));

/** The fields that show an act to be the next one of this history, and made by this key. */
export async function signedBy(key, { state, events }, act) {
  const signature = await key.sign(actMessage(state.terms.id, act, events.at(-1)));
  return { key: key.publicKey, seen: events.length, signature };
}

export const underHouseKey = (world, act) => signedBy(HOUSE_KEY, world, act);

function lastSigned({ events }, seat) {
  const { seen, signature } = events.findLast((event) => event.seat === seat && event.signature) ?? {};
  return { seen, signature };
}

/** What a house without a player's key can put where the signature belongs. */
export const DISGUISES = {
  stripped: () => ({}),
  'said to be unsigned': () => ({ key: null }),
  replayed: (world, { seat }) => lastSigned(world, seat),
  'replayed as if fresh': (world, { seat }) => ({ ...lastSigned(world, seat), seen: world.events.length }),
  'moved from the other seat': (world, { seat }) => ({
    ...lastSigned(world, opponentOf(seat)),
    key: world.signing.keys[opponentOf(seat)]?.hex,
  }),
  forged: async (world, act) => ({ ...(await underHouseKey(world, act)), key: undefined }),
  'under a swapped key': underHouseKey,
};
