// Writes the compressed forms that the server sends, so that a hall of first visits costs it no compression.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';

const ROOT = 'dist/web';
/** Only bundles. The other files are small, and a compressed copy would hide an edit to one of them. */
const BUNDLE = /^assets.+\.(js|css)$|offline\.html$/;
/** The highest quality saves little more, and takes ten times as long. */
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } };

for (const name of readdirSync(ROOT, { recursive: true, encoding: 'utf8' })) {
  if (!BUNDLE.test(name)) continue;
  const path = join(ROOT, name);
  const bytes = readFileSync(path);
  writeFileSync(`${path}.br`, brotliCompressSync(bytes, BROTLI));
  // Browsers ask for Brotli only over HTTPS.
  writeFileSync(`${path}.gz`, gzipSync(bytes, { level: 9 }));
}
