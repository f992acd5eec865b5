import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const FOLDER = 'src/engine';

function hashOfEngine(): string {
  const files = readdirSync(FOLDER, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.includes('.'),
  );
  const hash = createHash('sha256');
  for (const file of files.sort()) hash.update(readFileSync(join(FOLDER, file)));
  return hash.digest('hex').slice(0, 16);
}

/** Tells the pages which engine they have, so that they review again what another has reviewed. */
export const define = { 'import.meta.env.ENGINE': JSON.stringify(hashOfEngine()) };
