// A whole match in WebKit, the engine of Safari. Needs Debian's webkit2gtk-driver and xvfb.
// Usage: npm run test:webkit [-- --screens FOLDER]
import { spawn } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import getPort from 'get-port';
import ky from 'ky';
import { autoplay, joinMatch, MatchClient, memoryStore } from '../../src/entry/client.js';
import { startTestServer } from '../support/server.js';
import { randomStrategy } from '../support/simulation.js';

const { values: options } = parseArgs({ options: { screens: { type: 'string' } } });
const STUCK_MS = 60_000;
const NEXT = '[data-movable=true], .actions:not([inert]) .primary[aria-disabled=false]';

const server = await startTestServer({ OFFSET_SECONDS: '6' });
const port = await getPort();
const driver = spawn('xvfb-run', ['-a', 'WebKitWebDriver', `--port=${port}`], {
  detached: true,
  stdio: 'ignore',
});
const http = ky.create({ prefixUrl: `http://127.0.0.1:${port}`, timeout: STUCK_MS });

async function until(what, look) {
  for (const end = Date.now() + STUCK_MS; Date.now() < end; await sleep(50)) {
    const found = await look().catch(() => undefined);
    if (found) return found;
  }
  throw new Error(`Waited in vain for ${what}.`);
}

try {
  await until('the driver', () => http.get('status').json());
  const { value: session } = await http.post('session', { json: { capabilities: {} } }).json();
  const ask = async (path, json?) =>
    (await http(`session/${session.sessionId}/${path}`, { method: json ? 'post' : 'get', json }).json())
      .value;
  const run = (script, ...args) => ask('execute/sync', { script, args });
  const textOf = (selector) =>
    run(
      'const found = document.querySelector(arguments[0]); return found?.value ?? found?.innerText',
      selector,
    );
  const picture = async (name) =>
    options.screens && writeFile(`${options.screens}/webkit-${name}.png`, await ask('screenshot'), 'base64');
  /** Says whether there was anything to click. */
  const click = async (selector) => {
    const box = await run(
      'return document.querySelector(arguments[0])?.getBoundingClientRect().toJSON()',
      selector,
    );
    if (!box) return false;
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
    const actions = [
      { type: 'pointerMove', x, y },
      { type: 'pointerDown', button: 0 },
      { type: 'pointerUp', button: 0 },
    ];
    await ask('actions', { actions: [{ type: 'pointer', id: 'mouse', actions }] });
    return true;
  };

  await ask('window/rect', { width: 1100, height: 800 });
  await ask('url', { url: server.url });
  const store = `localStorage['fairgammon-match-options'] = JSON.stringify({ state: { length: 1, clock: 'none' }, version: 2 })`;
  await run(`${store}; location.reload()`);
  await until('the first screen', () => sleep(1000).then(() => click('.way.friend')));
  await until('the name', () => click('dialog input'));
  const keys = [...'Ann\uE007'].flatMap((value) => ['keyDown', 'keyUp'].map((type) => ({ type, value })));
  await ask('actions', { actions: [{ type: 'key', id: 'keys', actions: keys }] });
  const link = new URL(await until('the invitation', () => textOf('.share-link input')));
  await picture('invitation');

  const invite = new URLSearchParams(link.hash.slice(1)).get('invite');
  const ticket = await joinMatch(server.url, link.pathname.split('/').at(-1), { name: 'Bob', invite });
  const opponent = await MatchClient.connect({ server: server.url, store: memoryStore(), ...ticket });
  void autoplay(opponent, randomStrategy(1));
  while (opponent.view.state.stage !== 'ended') {
    const { seq, table } = opponent.view.state;
    if (table.turnsPlayed === 10) await picture('game');
    await until('the next move', () => click(NEXT).then(() => opponent.view.state.seq > seq));
  }
  opponent.close();
  const verdict = await until('the verdict', () =>
    run('return document.querySelector("[data-verdict]")?.dataset.verdict'),
  );
  await picture('result');
  const { result, table } = opponent.view.state;
  console.log(
    `WebKit ${session.capabilities.browserVersion}: ${verdict}, ended by ${result.reason} after ${table.turnsPlayed} turns`,
  );
  if (verdict !== 'proved' || result.reason !== 'score') process.exitCode = 1;
} finally {
  process.kill(-driver.pid);
  await server.close();
}
process.exit();
