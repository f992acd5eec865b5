import { createInterface } from 'node:readline';
import { Command } from 'commander';
import { CAPABILITIES } from '../capabilities/index.js';
import { OperatorError } from '../platform/operator-error.js';
import { abandonMatch } from '../server/authority/abandon.js';
import { readConfig } from '../server/config.js';
import { keyPath, keySource, makeKeyText, parseKeyText, readKey, writeKey } from '../server/keys/key-file.js';
import { findUnfinished, hasSealingKey, isSealedUnder, loadSigner } from '../server/keys/load-keys.js';
import { resealDatabase } from '../server/keys/reseal.js';
import { Sealer } from '../server/keys/sealer.js';
import { Signer } from '../server/keys/signer.js';
import { NODE_DEAD_MS } from '../server/node/uptime.js';
import type { Database } from '../store/database/database.js';
import { environment } from './environment.js';
import { withUsedDatabase } from './installation.js';

const ABANDON_COST = `Every unfinished match ends as aborted, for good, and its password can never be released.
Its archives stay shut, and its players' clients and the verifier report the missing password.
Finished matches are not touched.`;

/** Reads no database, so it works beside a running server. */
async function show(): Promise<void> {
  const config = readConfig(environment());
  const [signing, sealing] = await Promise.all([readKey(config, 'signing'), readKey(config, 'sealing')]);
  const signer = signing && new Signer(signing);
  console.log(`Signing key: ${keySource(config, 'signing')}`);
  console.log(signer ? `  id           ${signer.id}\n  public key   ${signer.publicKey}` : '  missing');
  console.log(`Sealing key: ${keySource(config, 'sealing')}`);
  console.log(sealing ? `  fingerprint  ${new Sealer(sealing).fingerprint}` : '  missing');
}

async function rotate(): Promise<void> {
  const config = readConfig(environment());
  const text = makeKeyText();
  const { id } = new Signer(parseKeyText(text, 'The new key'));
  if (config.SIGNING_KEY) {
    console.log(`The key comes from the environment, so nothing has changed yet. Set:\nSIGNING_KEY=${text}`);
  } else {
    await writeKey(config, 'signing', text, 'replace');
    console.log(`Wrote a new signing key to ${keyPath(config, 'signing')}.`);
  }
  console.log(`Its id is ${id}. Each node signs with it from its next start; earlier keys stay published.`);
}

/** The embedded database would not have opened beside one. */
async function isNodeRunning({ prisma, shared }: Database): Promise<boolean> {
  return shared && (await prisma.node.count({ where: { beatAt: { gte: Date.now() - NODE_DEAD_MS } } })) > 0;
}

/** The operator makes the new key, and so has it whenever this is cut off. Running it again then finishes the job. */
function reseal(): Promise<void> {
  const how = ' Make one with: export NEW_SEALING_KEY=v1:$(openssl rand -hex 32)';
  const next = parseKeyText(environment().NEW_SEALING_KEY ?? '', 'NEW_SEALING_KEY', how);
  return withUsedDatabase(async (database, config) => {
    const { prisma } = database;
    if (await isNodeRunning(database)) {
      throw new OperatorError(`A node is running. Stop every node, and wait ${NODE_DEAD_MS / 1000} s.`);
    }
    if (!(await isSealedUnder(next, prisma))) {
      const present = await readKey(config, 'sealing');
      if (!present || !(await isSealedUnder(present, prisma))) {
        throw new OperatorError(
          `The present sealing key (${keySource(config, 'sealing')}) is missing, or not the one that this database uses.`,
        );
      }
      await resealDatabase(prisma, CAPABILITIES, { from: new Sealer(present), to: new Sealer(next) });
    }
    if (!config.SEALING_KEY) await writeKey(config, 'sealing', makeKeyText(next), 'replace');
    const rest = config.SEALING_KEY
      ? 'Set SEALING_KEY to it'
      : `It is in ${keyPath(config, 'sealing')}. Put it`;
    console.log(`The database is sealed under the new key. ${rest} on every node, and start them.`);
  });
}

async function isConfirmed(word: string): Promise<boolean> {
  process.stderr.write(`Type "${word}" to go on: `);
  const lines = createInterface({ input: process.stdin });
  const { value } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return value?.trim() === word;
}

function abandon({ yes = false }): Promise<void> {
  return withUsedDatabase(async (database, config) => {
    const { prisma } = database;
    if (await hasSealingKey(config, prisma)) {
      throw new OperatorError('The sealing key is not lost. To end a match, abort it in the admin console.');
    }
    if (await isNodeRunning(database)) {
      throw new OperatorError(
        'A node is running, and may still hold the key: let it finish its matches, or stop every node first.',
      );
    }
    const unfinished = await findUnfinished(prisma);
    if (unfinished.length > 0) {
      const signer = await loadSigner(config, prisma);
      console.error(`${unfinished.length} match(es) are unfinished.\n${ABANDON_COST}`);
      if (!yes && !(await isConfirmed('abandon')))
        throw new OperatorError('Not confirmed: no match was ended.');
      for (const row of unfinished) await abandonMatch(database, signer, row);
    }
    console.log(`Aborted ${unfinished.length} match(es). The server can start with a new sealing key.`);
  });
}

export function keysCommand(): Command {
  const keys = new Command('keys').description("show or change the server's keys");
  keys.command('show').description('say where each key is, and print what is public of it').action(show);
  keys.command('rotate').description('replace the signing key; past matches still verify').action(rotate);
  keys
    .command('reseal')
    .description(
      'replace the sealing key with NEW_SEALING_KEY; stop every node first, and matches go on after',
    )
    .action(reseal);
  keys
    .command('abandon')
    .summary('give up the matches whose sealing key is lost')
    .description(
      `When the sealing key is lost, lets the server start again. Stop every node first.\n${ABANDON_COST}`,
    )
    .option('--yes', 'do not ask')
    .action(abandon);
  return keys;
}
