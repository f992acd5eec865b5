import { once } from 'node:events';
import { createRequire } from 'node:module';
import type WebSocket from 'ws';
import type { Action } from '../scripts.js';
import { connect, type Driver, frameWhere, post, roomOn } from './wire.js';

let rooms = 0;

export const relay: Driver = async (port) => {
  const path = `/${rooms++}`;
  const [white, black] = [connect(port, path), connect(port, path)];
  await Promise.all([once(white, 'open'), once(black, 'open')]);
  return roomOn(
    { white, black },
    ({ json }) => json,
    () => true,
  );
};

const JOIN_ROOM = 10;
const ROOM_DATA = 13;
const packed = new WeakMap<Action, Buffer>();

/** Colyseus frames are a code, then the message's type and body in MessagePack. */
function pack(action: Action): Buffer {
  let frame = packed.get(action);
  if (!frame) {
    const msgpack = createRequire(import.meta.url)('@colyseus/msgpackr');
    frame = Buffer.concat([Buffer.of(ROOM_DATA), msgpack.pack('act'), msgpack.pack(JSON.parse(action.json))]);
    packed.set(action, frame);
  }
  return frame;
}

export const colyseus: Driver = async (port) => {
  const host = await post(port, '/matchmake/create/match', {});
  const guest = await post(port, `/matchmake/joinById/${host.room.roomId}`, {});
  const sit = async ({ room, sessionId }: typeof host): Promise<WebSocket> => {
    const socket = connect(port, `/${room.processId}/${room.roomId}?sessionId=${sessionId}`);
    await frameWhere(socket, (data) => data[0] === JOIN_ROOM);
    socket.send(Buffer.of(JOIN_ROOM));
    return socket;
  };
  const [white, black] = await Promise.all([sit(host), sit(guest)]);
  return roomOn({ white, black }, pack, (data) => data[0] === ROOM_DATA);
};

/** boardgame.io speaks Socket.IO: 0 opens, 2 and 3 are ping and pong, 40 joins a namespace, 42 is an event. */
export const boardgameIo: Driver = async (port) => {
  const { matchID } = await post(port, '/games/match/create', { numPlayers: 2 });
  const sit = async (playerID: string): Promise<{ socket: WebSocket; credentials: string }> => {
    const { playerCredentials: credentials } = await post(port, `/games/match/${matchID}/join`, {
      playerID,
      playerName: playerID,
    });
    const socket = connect(port, '/socket.io/?EIO=4&transport=websocket');
    await frameWhere(socket, (data) => String(data).startsWith('0'));
    socket.on('message', (data: Buffer) => data.length === 1 && socket.send('3'));
    socket.send('40/match,');
    await frameWhere(socket, (data) => String(data).startsWith('40'));
    socket.send(`42/match,${JSON.stringify(['sync', matchID, playerID, credentials, 2])}`);
    await frameWhere(socket, (data) => data.includes('["sync"'));
    return { socket, credentials };
  };
  const players = { white: await sit('0'), black: await sit('1') };
  const encode = ({ seat, json }: Action, stateID: number): string => {
    const playerID = seat === 'white' ? '0' : '1';
    const move = `{"type":"act","args":[${json}],"playerID":"${playerID}","credentials":"${players[seat].credentials}"}`;
    return `42/match,["update",{"type":"MAKE_MOVE","payload":${move}},${stateID},"${matchID}","${playerID}"]`;
  };
  return roomOn({ white: players.white.socket, black: players.black.socket }, encode, (data) =>
    data.includes('["update"'),
  );
};
