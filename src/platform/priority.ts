import { existsSync, readdirSync } from 'node:fs';
import { constants, getPriority, setPriority } from 'node:os';

/** Has a process, by default this one, leave the processor to play. */
export function giveWay(pid = process.pid): void {
  // Linux keeps a priority for each thread, and Node has started those that compress and compile before we run.
  const threads = `/proc/${pid}/task`;
  // Only root could raise a priority that is lower still.
  for (const id of existsSync(threads) ? readdirSync(threads).map(Number) : [pid])
    setPriority(id, Math.max(getPriority(id), constants.priority.PRIORITY_BELOW_NORMAL));
}
