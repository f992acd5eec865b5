import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { dirname, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { OperatorError } from '../platform/operator-error.js';
import { giveWay } from '../platform/priority.js';
import { type Config, readConfig } from '../server/config.js';
import { writeBackup } from '../server/db/backup/backup.js';
import type { Database } from '../server/db/database.js';
import { clusterIn } from '../server/db/embedded/cluster-folder.js';
import { withCopy } from '../server/db/embedded/copy.js';
import { mayBeOpen } from '../server/db/embedded/lock.js';
import { hasRunningNode } from '../server/db/preconditions.js';
import { sealSigningKey } from '../server/keys/backup-keys.js';
import { keySource, readKey } from '../server/keys/key-file.js';
import { isSealingKey, readKnownKeys } from '../server/keys/load-keys.js';
import { environment } from './environment.js';
import { withUsedDatabase } from './installation.js';

interface Options {
  readonly withoutSealingKey?: boolean;
  /** The server gives this for its daily backup, so that nothing rests on catching its heartbeat. */
  readonly live?: boolean;
}

async function sealOwnSigningKey(database: Database, config: Config): Promise<string> {
  const sealingKey = await readKey(config, 'sealing');
  if (!isSealingKey(sealingKey, await readKnownKeys(database.pool))) {
    throw new OperatorError(
      `The sealing key (${keySource(config, 'sealing')}) is missing, or not the one that this database uses. ` +
        'Put it back, or add --without-sealing-key.',
    );
  }
  const signingKey = await readKey(config, 'signing');
  if (!signingKey)
    throw new OperatorError(`The signing key (${keySource(config, 'signing')}) is missing. Put it back.`);
  return sealSigningKey(signingKey, sealingKey);
}

/** From `copyDir`, if a running server has the embedded database itself. */
function save(file: string, options: Options, copyDir?: string): Promise<void> {
  const { withoutSealingKey } = options;
  const place = copyDir === undefined ? {} : { dataDir: copyDir, durable: false };
  // An upgrade would change the tables before they are saved.
  return withUsedDatabase({ ...place, upgrades: false }, async (database, config) => {
    const sealedSigningKey = withoutSealingKey ? undefined : await sealOwnSigningKey(database, config);
    const live = options.live ?? (database.shared && (await hasRunningNode(database.pool)));
    const { rows } = await writeBackup(database, file, { sealedSigningKey, live });
    console.log(`Wrote ${rows} rows to ${file}, and read them back.`);
    console.log(
      withoutSealingKey
        ? 'It holds no key, so a restore takes the keys that it finds.'
        : `Its secrets open only with the sealing key (${keySource(config, 'sealing')}). Keep a copy of that key, apart from your backups.`,
    );
  });
}

async function backup(file: string, options: Options): Promise<void> {
  if (!existsSync(dirname(file)))
    throw new OperatorError(`There is no folder ${resolve(dirname(file))}. Make it, or choose another.`);
  const { DATABASE_URL, DATA_DIR } = readConfig(environment());
  if (DATABASE_URL || !(await mayBeOpen(clusterIn(DATA_DIR)))) return save(file, options);
  giveWay();
  return withCopy(DATA_DIR, console.error, (copyDir) => save(file, { ...options, live: true }, copyDir));
}

/** Left to itself, a signal would end the process with the copy and the draft still on disk. */
async function exitOnSignal(work: () => Promise<void>): Promise<void> {
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
  const exit = (signal: NodeJS.Signals): never => process.exit(128 + constants.signals[signal]);
  for (const signal of signals) process.on(signal, exit);
  await work().finally(() => {
    for (const signal of signals) process.off(signal, exit);
  });
}

export function backupCommand(): Command {
  return new Command('backup')
    .description('write all data to one file; the server may go on running')
    .argument('<file>', 'a new file')
    .option('--without-sealing-key', 'the sealing key is not at hand, so leave the signing key out')
    .addOption(new Option('--live').hideHelp())
    .action((file: string, options: Options) => exitOnSignal(() => backup(file, options)));
}
