import { once } from 'node:events';
import type WebSocket from 'ws';
import { bySeat } from '../../../src/game/rules/index.js';
import type { Action, Script } from '../scripts.js';
import { linkerFor } from './linker.js';
import { signerFor } from './signer.js';
import { call, connect, frameWhere, post, type Room, roomOn } from './wire.js';

export async function fairgammon(port: number, { length }: Script): Promise<Room> {
  const host = await post(port, '/api/v1/matches', {
    name: 'White',
    variant: 'backgammon',
    length,
    clock: 'relaxed',
  });
  const guest = await post(port, `/api/v1/matches/${host.id}/join`, { name: 'Black', invite: host.invite });
  return sitAt(port, host, guest);
}

/** Seats the two players of a match that has just been made. */
export async function sitAt(
  port: number,
  host: { id: string; token: string },
  guest: { token: string },
): Promise<Room> {
  const path = `/api/v1/matches/${host.id}`;
  const signers = bySeat(() => signerFor(host.id));
  let seen = { seq: 0, hash: '' };
  const note = (frame: Buffer): true => {
    const last = JSON.parse(String(frame)).events.at(-1);
    if (last && last.seq > seen.seq) seen = last;
    return true;
  };
  const sit = async ({ token }: { token: string }): Promise<WebSocket> => {
    const socket = connect(port, `${path}/socket`);
    await once(socket, 'open');
    socket.send(JSON.stringify({ type: 'hello', token }));
    await frameWhere(socket, (data) => data.includes('"welcome"') && note(data));
    return socket;
  };
  const [white, black] = await Promise.all([sit(host), sit(guest)]);

  const linkOf = linkerFor(host.id);
  const encode = (action: Action): string => {
    const [{ json, seat, act }, made] = [action, linkOf(action)];
    return JSON.stringify({
      ...JSON.parse(json),
      ...made,
      ...(act && signers[seat]({ ...act, ...made }, seen)),
    });
  };
  let latest = '';
  const hasEvents = (data: Buffer): boolean => {
    const frame = data.toString('latin1');
    if (frame.startsWith('{"type":"refused"')) throw new Error(frame);
    if (!frame.includes('"events":[{')) return false;
    latest = frame;
    return note(data);
  };
  return {
    path,
    ...roomOn({ white, black }, encode, hasEvents),
    follow: ({ sealsArchive, game }) =>
      sealsArchive
        ? Promise.all(
            [host, guest].map(({ token }) => call(port, `${path}/games/${game}/archive`, undefined, token)),
          )
        : undefined,
    ping() {
      for (const socket of [white, black]) socket.send('{"type":"ping"}');
    },
    finish(reason = 'score') {
      if (!latest.includes(`"reason":"${reason}"`))
        throw new Error(`The match did not end by ${reason}: ${latest}`);
    },
  };
}
