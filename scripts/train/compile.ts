// Run after any change in assembly/. The result is kept in git, so that building needs no second compiler.
import { writeFileSync } from 'node:fs';
import { base64 } from '@scure/base';
import { assemble } from './assemble.js';
import { hashOfSources } from './sources.js';

const compiled = {
  sources: hashOfSources(),
  vector: base64.encode(await assemble('index', 'vector')),
  plain: base64.encode(await assemble('index', 'plain')),
};
writeFileSync(
  new URL('../../src/engine/bot/compiled.json', import.meta.url),
  `${JSON.stringify(compiled, null, 2)}\n`,
);
