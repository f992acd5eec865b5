import { Command } from 'commander';
import { checkSignaturesWith } from '../game/record/ed25519.js';
import { loadSodiumCheck } from '../server/keys/sodium.js';
import { shrinkHeap } from '../server/node/heap.js';
import { startServer } from '../server/server.js';
import { environment } from './environment.js';

async function serve(): Promise<void> {
  checkSignaturesWith(loadSodiumCheck());
  const server = await startServer(environment());
  const { log } = server.context;
  if (process.stderr.isTTY) console.error(`\nFairgammon is ready: open ${server.url}\n`);

  // Signals that follow the first are ignored: npm passes on a Ctrl-C that the terminal has already sent.
  const signal = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
  await shrinkHeap();
  log.info({ signal: await signal }, 'draining');
  await server.close();
  log.info('stopped');
}

export function serveCommand(): Command {
  return new Command('serve')
    .description('run the server, with settings from the environment and .env')
    .action(serve);
}
