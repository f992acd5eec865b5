import '../zod-config.js';
import { InputError } from '../../verify/index.js';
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
  if (!download)
    throw new InputError('malformed', { file: file.name, cause: 'it has changed since it was added' });
  return checkTournament(download, { receipts: await readFiles(added), pinnedKeys, onProgress });
});
