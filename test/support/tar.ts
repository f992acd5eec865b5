import { pipeline } from 'node:stream/promises';
import { brotliDecompressSync } from 'node:zlib';
import * as tar from 'modern-tar/fs';

/** Unpacks a `.tar.br` file into `cwd`. */
export function unpackTar(bytes: Uint8Array, cwd: string): Promise<void> {
  return pipeline([brotliDecompressSync(bytes)], tar.unpackTar(cwd, { strict: true }));
}
