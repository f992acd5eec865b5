import '../zod-config.js';
import { unreadable } from '../../verify/input/input-error.js';
import { checkTournament } from '../../verify/tournament/check.js';
import { shelfInZip } from '../../verify/tournament/download.js';
import { answerInWorker } from '../report/in-worker.js';
import { readFiles } from '../verify/read-files.js';

interface Question {
  readonly file: File;
  readonly added: readonly File[];
  readonly pinnedKeys: readonly string[];
}

answerInWorker(async ({ file, added, pinnedKeys }: Question, onProgress) => {
  const download = await shelfInZip(file.name, new Uint8Array(await file.arrayBuffer()));
  if (!download) throw unreadable(file.name, 'changed-file');
  return checkTournament(download, { receipts: await readFiles(added), pinnedKeys, onProgress });
});
