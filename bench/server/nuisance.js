// One address that asks for the costliest things as often as the default limits allow, until it is killed.
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';

const [kind, url] = process.argv.slice(2);
const PER_SECOND = 50;
const CONNECTIONS = 50;

const ASK = {
  log: async () => (await fetch(`${url}/log`)).arrayBuffer(),
  record: async () => (await fetch(`${url}/record`)).arrayBuffer(),
  reconnect: () =>
    new Promise((resolve) => {
      const socket = new WebSocket(`${url.replace('http', 'ws')}/socket`, { skipUTF8Validation: true });
      socket.on('open', () => socket.send('{"type":"hello"}')).on('message', () => socket.terminate());
      socket.on('close', resolve);
    }),
};

for (let open = 0; ; await sleep(1000 / PER_SECOND)) {
  if (open === CONNECTIONS) continue;
  open++;
  void ASK[kind]().then(() => open--);
}
