import { constants, getPriority, setPriority } from 'node:os';

/** Has a process, by default this one, leave the processor to play. Only root could raise a priority that is lower still. */
export function giveWay(pid = 0): void {
  setPriority(pid, Math.max(getPriority(pid), constants.priority.PRIORITY_BELOW_NORMAL));
}
