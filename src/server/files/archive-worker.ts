import { buildArchive } from './archive.js';

export default function build(task: Parameters<typeof buildArchive>): ReturnType<typeof buildArchive> {
  return buildArchive(...task);
}
