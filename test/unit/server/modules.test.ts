// What the linter cannot see of the modules' boundaries, read from the source.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const SERVER = 'src/server';
const FOUNDATION = 'schema';
const read = (...path) => readFileSync(join(...path), 'utf8');

const modules = readdirSync(SERVER).filter((folder) => existsSync(join(SERVER, folder, 'index.ts')));

/** `prisma/NAME.prisma` has the tables of `src/server/NAME`. */
const tables = readdirSync('prisma')
  .filter((file) => file.endsWith('.prisma'))
  .flatMap((file) =>
    [...read('prisma', file).matchAll(/^model (\w)(\w*) \{[^@]*(?:@[^@]*)*?@@map\("(\w+)"\)/gm)].map(
      ([, initial, rest, name]) => ({ name, model: initial.toLowerCase() + rest, owner: file.split('.')[0] }),
    ),
  );

/** A move and its deadline are stored in one statement, so play writes its own jobs. */
const ALLOWED = ['play/store/write-changes.ts writes jobs'];

function writes(source, { name, model }) {
  const byPrisma = new RegExp(`\\b${model}\\s*\\.(create|update|upsert|delete)(Many\\w*)?\\(\\s*\\{`);
  const bySql = new RegExp(`(INSERT INTO|UPDATE|DELETE FROM|TRUNCATE)\\s+"?${name}\\b`);
  return byPrisma.test(source) || bySql.test(source);
}

test('only the owner of a table writes it', () => {
  const files = readdirSync(SERVER, { recursive: true })
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => file.endsWith('.ts') && !file.startsWith('db/generated/'));
  const trespasses = files.flatMap((file) => {
    const writer = modules.find((module) => file.startsWith(`${module}/`)) ?? FOUNDATION;
    const source = read(SERVER, file);
    return tables
      .filter((table) => table.owner !== writer && writes(source, table))
      .map(({ name }) => `${file} writes ${name}`);
  });
  expect(trespasses).toEqual(ALLOWED);
});

test('every table has an owner', () => {
  const models = readdirSync('prisma').flatMap((file) =>
    file.endsWith('.prisma') ? (read('prisma', file).match(/^model /gm) ?? []) : [],
  );
  expect(tables).toHaveLength(models.length);
  expect(tables.filter(({ owner }) => ![FOUNDATION, ...modules].includes(owner))).toEqual([]);
});

test.each(modules)('the linter says what %s may import, and who may import it', (module) => {
  const { overrides } = JSON.parse(read('biome.json'));
  const forbiddenIn = (folder) =>
    overrides.find(({ includes }) => includes.includes(`${SERVER}/${folder}/**`))?.linter.rules.style
      .noRestrictedImports.options.patterns[0].group[0];
  expect(forbiddenIn(module), `biome.json has no rule for ${module}`).toBeDefined();
  for (const other of modules) expect(forbiddenIn(other).split(/[{,}]/)).toContain(module);
});
