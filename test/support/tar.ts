import { pipeline } from 'node:stream/promises';
import { brotliDecompressSync } from 'node:zlib';
import { extract } from 'tar';

/** Unpacks a `.tar.br` file into `cwd`. */
export function unpackTar(bytes: Uint8Array, cwd: string): Promise<void> {
  return pipeline([brotliDecompressSync(bytes)], extract({ cwd, preserveOwner: false, strict: true }));
}
