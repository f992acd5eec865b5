import { resolve } from 'node:path';

/** Where a data directory keeps the embedded database's files. */
export function clusterIn(dataDir: string): string {
  return resolve(dataDir, 'db');
}
