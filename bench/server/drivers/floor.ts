import { once } from 'node:events';
import { bySeat } from '../../../src/game/rules/index.js';
import type { Action } from '../scripts.js';
import { linkerFor } from './linker.js';
import { signerFor } from './signer.js';
import { connect, type Driver, roomOn } from './wire.js';

/** The floor keeps no chain, so every act is signed over the same head. */
const NO_HEAD = { seq: 0, hash: '0'.repeat(64) };

let rooms = 0;

/** Its clients do all that Fairgammon's do for an action: make the links, sign, and read the answer. */
export const floor: Driver = async (port) => {
  const id = String(rooms++);
  const sockets = bySeat(() => connect(port, `/${id}`));
  await Promise.all([once(sockets.white, 'open'), once(sockets.black, 'open')]);
  const [linkOf, signers] = [linkerFor(id), bySeat(() => signerFor(id))];
  const encode = (action: Action): string => {
    const command = { ...JSON.parse(action.json), ...linkOf(action) };
    return JSON.stringify({ ...command, ...signers[action.seat](command, NO_HEAD) });
  };
  return roomOn(sockets, encode, (data) => 'signature' in JSON.parse(String(data)));
};
