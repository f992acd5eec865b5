// Fastify passing each frame to both sockets of a room.
import websocket from '@fastify/websocket';
import { fastify } from 'fastify';

const rooms = new Map();
const app = fastify();
await app.register(websocket);
app.get('/:room', { websocket: true }, (socket, { params }) => {
  const room = rooms.get(params.room) ?? new Set();
  rooms.set(params.room, room.add(socket));
  socket.on('message', (data) => {
    const frame = JSON.stringify(JSON.parse(data));
    for (const peer of room) peer.send(frame);
  });
  socket.on('close', () => room.delete(socket) && room.size === 0 && rooms.delete(params.room));
});
await app.listen({ host: '127.0.0.1', port: Number(process.env.PORT) });
