import asc from 'assemblyscript/asc';
import type { Path } from '../../src/engine/bot/kernel.js';
import { SOURCES } from './sources.js';

/** Compiles an entry file of `assembly/` to WebAssembly. A quick build is not optimised. */
export async function assemble(
  entry: 'index' | 'learner',
  path: Path,
  { isQuick = false } = {},
): Promise<Uint8Array<ArrayBuffer>> {
  const flags = [
    isQuick ? '-O0' : '-O3',
    '--noAssert',
    '--runtime',
    'stub',
    '--use',
    'abort=',
    '--outFile',
    'kernel.wasm',
  ];
  if (path === 'vector') flags.push('--enable', 'simd');
  let binary = new Uint8Array();
  const { error, stderr } = await asc.main([`${entry}.ts`, '--baseDir', SOURCES, ...flags], {
    writeFile: (_name, contents) => {
      if (typeof contents !== 'string') binary = new Uint8Array(contents);
    },
  });
  if (error) throw new Error(`${error.message}\n${stderr}`);
  return binary;
}
