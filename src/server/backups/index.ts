// Makes a backup each day, and keeps the newest few.
import { type Module, NOTHING_PRIVATE } from '../module.js';
import type { Services } from '../services.js';
import { backUpDaily } from './daily.js';
import { forgetBackup } from './last-backup.js';

export { type LastBackup, lastBackup } from './last-backup.js';

export function backupsModule(services: Services): Module {
  return {
    ...NOTHING_PRIVATE,
    mount: () => backUpDaily(services),
    async recover() {
      // The earlier files may be on another machine, or under a key that is lost.
      await forgetBackup(services.database.prisma);
      return [];
    },
  };
}
