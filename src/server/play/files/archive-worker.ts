import { lockFiles } from './archive.js';

export default function lock(task: Parameters<typeof lockFiles>): ReturnType<typeof lockFiles> {
  return lockFiles(...task);
}
