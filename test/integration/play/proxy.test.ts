import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { nginxWith } from '../../support/daemons.js';
import { serverWithClock as start } from '../../support/installation.js';
import { rawSocket, ticketsFor } from '../../support/players.js';
import { steadyPort } from '../../support/processes.js';

const [, MANUAL] = /```nginx\n(.*?)```/s.exec(readFileSync('docs/operations.md', 'utf8'));
const NGINX_IDLE_MS = 60_000;

test.for([
  ['as the manual has it', MANUAL, false],
  ['with a Host that has no port', MANUAL.replace('$http_host', '$host'), false],
  ["with nginx's own Host, and PUBLIC_URL", MANUAL.replace(/.* Host .*/, ''), true],
])(
  'behind nginx %s, our page gets a socket and no other does @programs',
  async ([, locations, isTold], context) => {
    const port = await steadyPort();
    const PUBLIC_URL = isTold ? `http://127.0.0.1:${port}` : '';
    const { url, clock } = await start({ TRUST_PROXY: 'loopback', PUBLIC_URL });
    const site = await nginxWith(context, locations.replace('http://127.0.0.1:3000', url), port);
    const { id, white } = await ticketsFor(site);
    await expect(rawSocket(site, id, { origin: 'http://other.example' })).rejects.toThrow('403');
    expect((await fetch(`${site}/metrics`)).status).toBe(404);

    const raw = await rawSocket(site, id, { origin: site });
    expect((await raw.ask({ type: 'hello', token: white.token })).seat).toBe('white');
    if (locations !== MANUAL) return;
    const pinged = new Promise((resolve) => raw.socket.once('ping', () => resolve(true)));
    await clock.advance(NGINX_IDLE_MS - 5000);
    expect(await pinged).toBe(true);
  },
);

test('only the table and the waiting page may be framed, and only by the origins that are set', async () => {
  const ancestorsOf = async ({ url }, path) =>
    /frame-ancestors ([^;]*)/.exec((await fetch(url + path)).headers.get('content-security-policy'))[1];
  const closed = await start();
  expect(await ancestorsOf(closed, '/m/1')).toBe("'none'");
  await closed.close();
  const server = await start({ FRAME_ORIGINS: 'https://club.example/page, http://localhost:8080' });
  for (const path of ['/m/1', '/p/1?lang=ru']) {
    expect(await ancestorsOf(server, path)).toBe('https://club.example http://localhost:8080');
  }
  for (const path of ['/', '/admin', '/admin.html', '/m/..%2Fadmin.html', '/docs']) {
    expect(await ancestorsOf(server, path), path).toBe("'none'");
  }
});
