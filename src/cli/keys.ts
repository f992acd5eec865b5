import { createInterface } from 'node:readline';
import { Command } from 'commander';
import { OperatorError } from '../platform/operator-error.js';
import { readConfig } from '../server/config.js';
import type { Database } from '../server/db/database.js';
import { hasRunningNode } from '../server/db/preconditions.js';
import {
  keyPath,
  keySource,
  makeKeyText,
  parseKeyText,
  readKey,
  retireKey,
  writeKey,
} from '../server/keys/key-file.js';
import {
  isSealingKey,
  loadKeys,
  publishSigningKey,
  readKnownKeys,
  readOrMakeKeys,
} from '../server/keys/load-keys.js';
import { nextSigningKey } from '../server/keys/rotation.js';
import { Sealer } from '../server/keys/sealer.js';
import { Signer } from '../server/keys/signer.js';
import { environment } from './environment.js';
import { recoverSite, resealSite, withUsedDatabase } from './installation.js';

const ABANDON_COST = `Going on with a new sealing key cannot be undone:
- Every unfinished match is aborted. Its archives stay shut, and the verifier reports the missing password.
- Running tournaments are paused, and those that are not drawn yet are cancelled.
- Members must sign in again.
- The public log goes on under a new origin.
Finished matches, accounts and ratings are not touched.`;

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
  const sealingKey = await readKey(config, 'sealing');
  const text = makeKeyText(sealingKey && nextSigningKey(sealingKey));
  const { id } = new Signer(parseKeyText(text, 'The new key'));
  if (config.SIGNING_KEY) {
    console.log(`The key comes from the environment, so nothing has changed yet. Set:\nSIGNING_KEY=${text}`);
  } else {
    await writeKey(config, 'signing', text, 'replace');
    console.log(`Wrote a new signing key to ${keyPath(config, 'signing')}.`);
  }
  console.log(`Its id is ${id}. Each node signs with it from its next start; earlier keys stay published.`);
  if (!sealingKey)
    console.log(
      'The sealing key is not at hand. A site that has already run will refuse this key: run this again with that key.',
    );
}

/** The embedded database would not have opened beside one. */
async function isNodeRunning({ pool, shared }: Database): Promise<boolean> {
  return shared && hasRunningNode(pool);
}

/** The operator makes the new key, and so has it whenever this is cut off. Running it again then finishes the job. */
function reseal(): Promise<void> {
  const how = ' Make one with: export NEW_SEALING_KEY=v1:$(openssl rand -hex 32)';
  const next = parseKeyText(environment().NEW_SEALING_KEY ?? '', 'NEW_SEALING_KEY', how);
  return withUsedDatabase({}, async (database, config) => {
    if (await isNodeRunning(database)) throw new OperatorError('A node is running. Stop every node first.');
    const present = await readKey(config, 'sealing');
    if (!isSealingKey(next, await readKnownKeys(database.pool))) {
      // This also publishes a signing key that was rotated in since the last start, while its mark still fits.
      const keys = await loadKeys(config, database);
      if (present && !config.SEALING_KEY) await retireKey(config, present);
      await resealSite(config, database, keys, new Sealer(next));
    }
    if (!config.SEALING_KEY) await writeKey(config, 'sealing', makeKeyText(next), 'replace');
    const rest = config.SEALING_KEY
      ? 'Set SEALING_KEY to it'
      : `It is in ${keyPath(config, 'sealing')}. Put it`;
    console.log(`The database is sealed under the new key. ${rest} on every node, and start them.`);
    console.log('Keep a copy of it for new backups. Earlier backups still need the old key.');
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
  return withUsedDatabase({}, async (database, config) => {
    if (isSealingKey(await readKey(config, 'sealing'), await readKnownKeys(database.pool))) {
      throw new OperatorError('The sealing key is not lost. To end a match, abort it in the admin console.');
    }
    if (await isNodeRunning(database)) {
      throw new OperatorError(
        'A node is running, and may still hold the key: let it finish its matches, or stop every node first.',
      );
    }
    console.error(ABANDON_COST);
    if (!yes && !(await isConfirmed('abandon')))
      throw new OperatorError('Not confirmed: nothing was changed.');
    const keys = await readOrMakeKeys(config);
    await publishSigningKey(database.prisma, keys);
    for (const sentence of await recoverSite(config, database, keys, { history: false, sealingKey: true }))
      console.log(sentence);
    console.log(`The site signs with the key ${keys.signer.id}.`);
    console.log(
      `The server can start with the new sealing key (${keySource(config, 'sealing')}). Keep a copy of it.`,
    );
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
    .summary('go on without a sealing key that is lost')
    .description(
      `When the sealing key is lost, lets the server start again. Stop every node first.\n${ABANDON_COST}`,
    )
    .option('--yes', 'do not ask')
    .action(abandon);
  return keys;
}
