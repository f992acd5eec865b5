import type { InputFile } from '../../verify/index.js';
import { unreadable } from '../../verify/input/input-error.js';
import { ALL_FILES, checkBytes, INPUT_LIMITS } from '../../verify/input/limits.js';

/** Sizes are judged before anything is read, so that a film dropped by mistake costs no memory. */
export async function readFiles(files: readonly File[]): Promise<InputFile[]> {
  for (const { name, size } of files) checkBytes(name, size, INPUT_LIMITS.fileBytes, 'max-file-size');
  const total = files.reduce((sum, { size }) => sum + size, 0);
  checkBytes(ALL_FILES, total, INPUT_LIMITS.totalBytes, 'max-total-size');
  const readOne = async (file: File): Promise<InputFile> => {
    const buffer = await file
      .arrayBuffer()
      .catch(() => Promise.reject(unreadable(file.name, 'changed-file')));
    return { name: file.name, bytes: new Uint8Array(buffer) };
  };
  return Promise.all(files.map(readOne));
}
