import { INPUT_LIMITS, InputError, type InputFile } from '../../verify/index.js';

function tooLarge(file: string, limitBytes: number): InputError {
  return new InputError('too-large', { file, limit: `${limitBytes / 2 ** 20} MiB` });
}

/** Sizes are judged before anything is read, so that a film dropped by mistake costs no memory. */
export async function readFiles(files: readonly File[]): Promise<InputFile[]> {
  let total = 0;
  for (const { name, size } of files) {
    total += size;
    if (size > INPUT_LIMITS.fileBytes) throw tooLarge(name, INPUT_LIMITS.fileBytes);
    if (total > INPUT_LIMITS.totalBytes) throw tooLarge(name, INPUT_LIMITS.totalBytes);
  }
  const readOne = async (file: File): Promise<InputFile> => {
    const buffer = await file.arrayBuffer().catch(() => {
      throw new InputError('malformed', {
        file: file.name,
        cause: 'it is a folder, or has changed since it was added',
      });
    });
    return { name: file.name, bytes: new Uint8Array(buffer) };
  };
  return Promise.all(files.map(readOne));
}
