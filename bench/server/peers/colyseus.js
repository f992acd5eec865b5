// Colyseus at its fastest: in memory, no rules, no state to synchronise, each action broadcast at once.
import { Room, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';

class Match extends Room {
  maxClients = 2;

  onCreate() {
    this.onMessage('act', (_client, action) => this.broadcast('act', action));
  }
}

// Its usual limit of 4 KB is less than a locked file of throws.
const server = new Server({ transport: new WebSocketTransport({ maxPayload: 65_536 }), greet: false });
server.define('match', Match);
await server.listen(Number(process.env.PORT), '127.0.0.1');
