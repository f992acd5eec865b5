import { Command } from 'commander';
import { OperatorError } from '../platform/operator-error.js';
import { restoreBackup } from '../server/db/backup/backup.js';
import { skipNumbers } from '../server/db/backup/skip-numbers.js';
import { clusterIn } from '../server/db/embedded/cluster-folder.js';
import { mayBeOpen } from '../server/db/embedded/lock.js';
import { markMoved } from '../server/db/embedded/moved-mark.js';
import { findSealingKey, installKeys } from '../server/keys/backup-keys.js';
import { keySource, parseKeyText } from '../server/keys/key-file.js';
import { publishSigningKey, readKnownKeys, readOrMakeKeys } from '../server/keys/load-keys.js';
import { Sealer } from '../server/keys/sealer.js';
import { markRestoreBegun, markRestoreDone } from '../server/node/recovery.js';
import { readText } from './environment.js';
import { recoverSite, resealSite, withDatabase } from './installation.js';

interface Options {
  readonly current?: boolean;
  /** A file. */
  readonly sealingKey?: string;
  readonly withoutSealingKey?: boolean;
}

const UNKNOWN = `The backup cannot know what happened after it was made:
- Later matches, results, ratings and accounts are gone. Players' receipts and hosts' webhooks still tell of them.
- Accounts that were deleted since are back, with their chat. So are old passwords and removed passkeys.
- Suspensions, silences and blocks are as they were then, and so is a signing key that came from the backup.
Tell your players and hosts, and repeat what you know of.`;

function restore(file: string, options: Options): Promise<void> {
  const given = options.sealingKey
    ? parseKeyText(readText(options.sealingKey), options.sealingKey)
    : undefined;
  const history = !options.current;
  return withDatabase(async (database, config) => {
    const embedded = clusterIn(config.DATA_DIR);
    const leavesEmbedded = options.current && database.shared;
    if (leavesEmbedded && (await mayBeOpen(embedded))) {
      throw new OperatorError(
        `A server is running on ${embedded}, so this backup is not current. Stop it, and make another.`,
      );
    }
    let sealingKey: Buffer | undefined;
    const { header, rows } = await restoreBackup(database, file, async (header, session) => {
      if (header.live && !history) {
        throw new OperatorError(
          'A server was running while this backup was made, so it is not current. Restore it without --current, ' +
            'or stop every node and make another.',
        );
      }
      const known = await readKnownKeys(session);
      sealingKey = await findSealingKey(config, header, known, given);
      if (!sealingKey && !options.withoutSealingKey) {
        throw new OperatorError(
          `The sealing key of this backup is not in ${options.sealingKey ?? keySource(config, 'sealing')}, so nothing was restored. ` +
            'Name a copy of its sealing.key with --sealing-key FILE. If that key is lost, add --without-sealing-key: ' +
            'finished matches, members and ratings come back, and the site gets new keys.',
        );
      }
      if (history) await skipNumbers(session, Date.now() - Date.parse(header.createdAt));
      await markRestoreBegun(session);
      await installKeys(config, header, known, sealingKey);
    });

    const keys = await readOrMakeKeys(config);
    const from = sealingKey && new Sealer(sealingKey);
    if (from && from.fingerprint !== keys.sealer.fingerprint)
      await resealSite(config, database, { ...keys, sealer: from }, keys.sealer);
    await publishSigningKey(database.prisma, keys);
    const told =
      history || !from ? await recoverSite(config, database, keys, { history, sealingKey: !from }) : [];
    if (leavesEmbedded && (await markMoved(embedded)))
      told.push(`The embedded database in ${embedded} is now out of date, and no server will start on it.`);
    await markRestoreDone(database.prisma);

    console.log(`Restored ${rows} rows from ${file}, which was made at ${header.createdAt}.`);
    console.log(`The site signs with the key ${keys.signer.id}.`);
    for (const sentence of told) console.log(sentence);
    if (history) console.log(`Numbers go on after a gap, so that none is given twice.\n\n${UNKNOWN}`);
  });
}

export function restoreCommand(): Command {
  return new Command('restore')
    .summary('fill a new data directory, or an empty PostgreSQL database, from a backup')
    .description(
      'Fills a new data directory, or an empty PostgreSQL database, from a backup. The site may have gone on after ' +
        'the backup, so unfinished matches are aborted, tournaments are halted and members are signed out.',
    )
    .argument('<file>', 'what "fairgammon backup" wrote')
    .option('--current', 'no server has run on this data since the backup, so everything goes on as it was')
    .option(
      '--sealing-key <file>',
      "a copy of the site's sealing.key, if it is not in KEYS_DIR or SEALING_KEY",
    )
    .option('--without-sealing-key', 'the sealing key is lost: restore all that does not need it')
    .action(restore);
}
