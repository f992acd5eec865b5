// `migration NAME` writes the SQL for what the schema has and the migrations lack.
// `migration --check` fails if there is any.
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { PGlite } from '@electric-sql/pglite';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import { PrismaPGlite } from 'pglite-prisma-adapter';
import { packageFile } from '../src/platform/package-file.js';
import { readMigrations } from '../src/server/db/migrate.js';

/** The package's main entry imports its .wasm file, which Node 20 cannot do. */
async function loadSchemaEngine(): Promise<void> {
  const file = new URL('schema_engine_bg.wasm', import.meta.resolve('@prisma/schema-engine-wasm'));
  const { instance } = await WebAssembly.instantiate(await readFile(file), {
    './schema_engine_bg.js': bindings,
  });
  bindings.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start?.();
}

/** Runs the migrations in a scratch database, and gives the SQL that takes it to the schema, if any. */
async function missingSql(): Promise<string | undefined> {
  const paths = (await readdir(packageFile('prisma'))).filter((path) => path.endsWith('.prisma'));
  const files = await Promise.all(
    paths.map(async (path) => ({ path, content: await readFile(packageFile(`prisma/${path}`), 'utf8') })),
  );
  const pglite = await PGlite.create();
  try {
    for (const { sql } of await readMigrations()) await pglite.exec(sql);
    await loadSchemaEngine();
    const engine = await bindings.SchemaEngine.new(
      { datamodels: files.map(({ path, content }) => [path, content]) },
      () => {},
      bindMigrationAwareSqlAdapterFactory(new PrismaPGlite(pglite)),
    );
    const { exitCode, stdout } = await engine.diff({
      from: { tag: 'schemaDatasource', files, configDir: '.' },
      to: { tag: 'schemaDatamodel', files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? undefined : `${stdout?.trim()}\n`;
  } finally {
    if (!pglite.closed) await pglite.close();
  }
}

async function writeMigration(name: string, sql: string): Promise<void> {
  const stamp = new Date().toISOString().replace(/\D/g, '').slice(0, 14);
  const folder = `prisma/migrations/${stamp}_${name}`;
  await mkdir(packageFile(folder));
  await writeFile(packageFile(`${folder}/migration.sql`), sql);
  console.log(`${sql}\nWrote ${folder}/migration.sql`);
}

const [argument = '', ...extra] = process.argv.slice(2);
if (extra.length > 0 || !/^(--check|\w[\w-]*)$/.test(argument)) {
  console.error('Usage: npm run migration -- NAME (letters, digits, _ and -), or npm run migration:check');
  process.exit(2);
}

const sql = await missingSql();
if (sql === undefined) {
  console.log('The migrations match the schema.');
} else if (argument === '--check') {
  console.error(`The migrations lack this. Add it with: npm run migration -- NAME\n\n${sql}`);
  process.exitCode = 1;
} else {
  await writeMigration(argument, sql);
}
