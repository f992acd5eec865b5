// The built server, in a process of its own. It also runs the benchmark's SQL, since nothing else can open an embedded database.
import { setTimeout as sleep } from 'node:timers/promises';

const built = (file) => import(new URL(`../../dist/${file}.js`, import.meta.url));
const QUIET_MS = 100;

(await built('game/record/ed25519')).checkSignaturesWith(
  (await built('server/keys/sodium')).loadSodiumCheck(),
);
const { startServer } = await built('server/server');
const { url, context, close } = await startServer(process.env, { pushStandIn: process.argv[2] });

let steps = 0;
for (const kind of ['run', 'inTurn']) {
  const queue = context.fairQueue[kind].bind(context.fairQueue);
  context.fairQueue[kind] = (...step) => queue(...step).finally(() => steps++);
}

/** Work that has outlived its request must not spoil the next calm round. */
async function settle() {
  for (let before = -1, waits = 0; before !== steps && waits < 150; waits++) {
    before = steps;
    await sleep(QUIET_MS);
  }
}

process.on('message', async ({ sql }) => {
  await (sql ? context.database.withSession((session) => session.query(sql)) : settle());
  process.send('done');
});
process.on('disconnect', () => close().then(() => process.exit()));
process.send(url);
