import { Command } from 'commander';
import { CAPABILITIES } from '../capabilities/index.js';
import { OperatorError } from '../platform/operator-error.js';
import type { Config } from '../server/config.js';
import {
  KEY_NAMES,
  type KeyName,
  keySource,
  makeKeyText,
  parseKeyText,
  readKey,
  writeKey,
} from '../server/keys/key-file.js';
import { findUnfinished, hasSealingKey } from '../server/keys/load-keys.js';
import { restoreBackup, writeBackup } from '../store/backup/backup.js';
import type { Keys } from '../store/backup/backup-file.js';
import { withDatabase, withUsedDatabase } from './installation.js';

const fileOf = (name: KeyName): string => `${name}.key`;

async function readKeys(config: Config, names: readonly KeyName[]): Promise<Keys> {
  const keys: Keys = {};
  for (const name of names) {
    const key = await readKey(config, name);
    if (!key)
      throw new OperatorError(`The ${name} key (${keySource(config, name)}) is missing. Put it back.`);
    keys[fileOf(name)] = makeKeyText(key);
  }
  return keys;
}

function backup(file: string, { withoutSealingKey = false }): Promise<void> {
  return withUsedDatabase(async (database, config) => {
    if (!withoutSealingKey && !(await hasSealingKey(config, database.prisma))) {
      throw new OperatorError(
        `The sealing key (${keySource(config, 'sealing')}) is missing, or not the one that this database uses. ` +
          'Put it back, or add --without-sealing-key.',
      );
    }
    const keys = await readKeys(config, withoutSealingKey ? ['signing'] : KEY_NAMES);
    const { rows } = await writeBackup(database, keys, file);
    console.log(`Wrote ${rows} rows to ${file}.`);
    console.log(
      withoutSealingKey
        ? 'It holds the signing key, so keep it private. Its unfinished matches need the sealing key, which it lacks.'
        : 'It holds both keys: whoever reads it can sign as this server and foresee the throws of running matches.',
    );
  });
}

/** Checks every key before it writes any. */
async function installKeys(config: Config, keys: Keys): Promise<void> {
  const lacking: [KeyName, string][] = [];
  for (const name of KEY_NAMES) {
    const text = keys[fileOf(name)];
    if (text === undefined) continue;
    const key = parseKeyText(text, `The backup's ${fileOf(name)}`);
    const present = await readKey(config, name);
    if (!present) lacking.push([name, text]);
    else if (!present.equals(key)) {
      throw new OperatorError(
        `${keySource(config, name)} holds another ${name} key than the backup, so nothing was restored. ` +
          'Move that key aside, and restore again.',
      );
    }
  }
  for (const [name, text] of lacking) await writeKey(config, name, text, 'keep');
}

function restore(file: string, { current = false }): Promise<void> {
  return withDatabase(async (database, config) => {
    const { rows } = await restoreBackup(database, file, async (keys, session) => {
      for (const capability of current ? [] : CAPABILITIES) await capability.onRollback?.(session);
      await installKeys(config, keys);
    });
    console.log(`Restored ${rows} rows from ${file}.`);
    if (!current)
      console.log(
        'The public log goes on under a new origin, since the site may have signed more after this backup.',
      );
    const unfinished = (await findUnfinished(database.prisma)).length;
    if (unfinished === 0) return;
    console.log(
      `${unfinished} match(es) are unfinished. Any that went on after the backup is now forked: ` +
        'abort it in the admin console (see docs/operations.md).',
    );
    if (!(await hasSealingKey(config, database.prisma))) {
      console.log(
        `They need their sealing key, which is not in the backup or in ${keySource(config, 'sealing')}.`,
      );
    }
  });
}

export function backupCommand(): Command {
  return new Command('backup')
    .description('write all data and keys to one file; on the embedded database, stop the server first')
    .argument('<file>', 'a new file')
    .option('--without-sealing-key', 'leave out the key that opens the throws of running matches')
    .action(backup);
}

export function restoreCommand(): Command {
  return new Command('restore')
    .description('fill a new data directory, or an empty PostgreSQL database, from a backup')
    .argument('<file>', 'what "fairgammon backup" wrote')
    .option(
      '--current',
      'no server has run on this data since the backup, so the public log keeps its origin',
    )
    .action(restore);
}
