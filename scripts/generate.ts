// Makes what the build needs and git does not hold: the Prisma client and the empty embedded cluster.
import { execFileSync } from 'node:child_process';
import { mkdirSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { PGlite } from '@electric-sql/pglite';
import writeFileAtomic from 'write-file-atomic';
import { packageFile } from '../src/platform/package-file.js';
import { EMPTY_CLUSTER } from '../src/server/db/embedded/empty-cluster.js';

const { resolve } = createRequire(import.meta.url);

function generateClient(): void {
  execFileSync(
    process.execPath,
    [resolve('prisma/build/index.js'), 'generate', '--schema=prisma', '--no-hints'],
    {
      cwd: packageFile(''),
      stdio: 'inherit',
      env: {
        ...process.env,
        // Prisma would download a schema engine that generating never runs. Any executable stands in.
        PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
        // Nor need it ask for news of updates.
        CHECKPOINT_DISABLE: '1',
      },
    },
  );
}

async function packEmptyCluster(): Promise<void> {
  const packedAt = statSync(EMPTY_CLUSTER, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const installedAt = statSync(resolve('@electric-sql/pglite')).ctimeMs;
  if (packedAt > installedAt) return;

  const pglite = await PGlite.create();
  const archive = await pglite.dumpDataDir('gzip');
  await pglite.close();
  mkdirSync(new URL('.', EMPTY_CLUSTER), { recursive: true });
  await writeFileAtomic(fileURLToPath(EMPTY_CLUSTER), Buffer.from(await archive.arrayBuffer()));
}

generateClient();
await packEmptyCluster();
