import fs from 'node:fs';

/** A new name, like new bytes, is lost in a power cut until it is flushed. Windows cannot flush a directory. */
export function syncDirectory(path: string): void {
  if (process.platform === 'win32') return;
  const descriptor = fs.openSync(path, 'r');
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
