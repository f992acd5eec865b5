// The least that any server must do for signed and durable play: take the frame, check its signature, commit it to
// PostgreSQL in a group with others, and only then pass it to both players. It has no rules, chain or archive.
import websocket from '@fastify/websocket';
import { fastify } from 'fastify';
import pg from 'pg';
import sodium from 'sodium-native';
import { actMessage } from '../../../dist/game/record/signing.js';

const NO_HEAD = { seq: 0, hash: '0'.repeat(64) };
const INSERT = 'INSERT INTO frames SELECT * FROM unnest($1::int[], $2::int[], $3::text[])';

const database = new pg.Client(process.env.DATABASE_URL);
await database.connect();
await database.query('CREATE TABLE frames (room int, position int, body text, PRIMARY KEY (room, position))');

const waiting = [];
let isWriting = false;

async function write() {
  isWriting = true;
  await new Promise(setImmediate);
  while (waiting.length > 0) {
    const group = waiting.splice(0);
    const values = ['id', 'position', 'body'].map((column) => group.map((row) => row[column]));
    await database.query({ name: 'insert', text: INSERT, values });
    // The next group goes out first, so that the database works while this one is sent.
    setImmediate(() => {
      for (const { sockets, body } of group) for (const socket of sockets) socket.send(body);
    });
  }
  isWriting = false;
}

const rooms = new Map();
const app = fastify();
await app.register(websocket);
app.get('/:id', { websocket: true }, (socket, { params: { id } }) => {
  const room = rooms.get(id) ?? { sockets: new Set(), length: 0 };
  rooms.set(id, room);
  room.sockets.add(socket);
  let seatKey;
  socket.on('message', (data) => {
    const body = String(data);
    const { key, seen: _, signature, ...act } = JSON.parse(body);
    seatKey ??= Buffer.from(key, 'hex');
    const message = actMessage(id, act, NO_HEAD);
    if (!sodium.crypto_sign_verify_detached(Buffer.from(signature, 'hex'), message, seatKey))
      return socket.close(1008);
    waiting.push({ id, position: ++room.length, body, sockets: room.sockets });
    if (!isWriting) write();
  });
  socket.on('close', () => room.sockets.delete(socket) && room.sockets.size === 0 && rooms.delete(id));
});
await app.listen({ host: '127.0.0.1', port: Number(process.env.PORT) });
