import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const SOURCES = fileURLToPath(new URL('../../assembly', import.meta.url));

/** Tells whether the compiled kernel is that of today's sources. */
export function hashOfSources(): string {
  const texts = readdirSync(SOURCES)
    .sort()
    .map((name) => readFileSync(join(SOURCES, name), 'utf8'));
  return createHash('sha256').update(texts.join('').replaceAll('\r', '')).digest('hex');
}
