import { Command } from 'commander';
import { OperatorError } from '../platform/operator-error.js';
import { writeBackup } from '../server/db/backup/backup.js';
import { hasRunningNode } from '../server/db/preconditions.js';
import { sealSigningKey } from '../server/keys/backup-keys.js';
import { keySource, readKey } from '../server/keys/key-file.js';
import { isSealingKey, readKnownKeys } from '../server/keys/load-keys.js';
import { withUsedDatabase } from './installation.js';

function backup(file: string, { withoutSealingKey = false }): Promise<void> {
  // An upgrade would change the tables before they are saved.
  return withUsedDatabase({ upgrades: false }, async (database, config) => {
    const source = keySource(config, 'sealing');
    let sealedSigningKey: string | undefined;
    if (!withoutSealingKey) {
      const sealingKey = await readKey(config, 'sealing');
      if (!isSealingKey(sealingKey, await readKnownKeys(database.pool))) {
        throw new OperatorError(
          `The sealing key (${source}) is missing, or not the one that this database uses. ` +
            'Put it back, or add --without-sealing-key.',
        );
      }
      const signingKey = await readKey(config, 'signing');
      if (!signingKey)
        throw new OperatorError(`The signing key (${keySource(config, 'signing')}) is missing. Put it back.`);
      sealedSigningKey = sealSigningKey(signingKey, sealingKey);
    }
    const live = database.shared && (await hasRunningNode(database.pool));
    const { rows } = await writeBackup(database, file, { sealedSigningKey, live });
    console.log(`Wrote ${rows} rows to ${file}.`);
    console.log(
      withoutSealingKey
        ? 'It holds no key, so a restore takes the keys that it finds.'
        : `Its secrets open only with the sealing key (${source}). Keep a copy of that key, apart from your backups.`,
    );
  });
}

export function backupCommand(): Command {
  return new Command('backup')
    .description('write all data to one file; on the embedded database, stop the server first')
    .argument('<file>', 'a new file')
    .option('--without-sealing-key', 'the sealing key is not at hand, so leave the signing key out')
    .action(backup);
}
