import '../zod-config.js';
import { InputError } from '../../verify/index.js';
import { checkTournament } from '../../verify/tournament/check.js';
import { shelfInZip } from '../../verify/tournament/shelf.js';
import { answerInWorker } from '../report/in-worker.js';
import { readFiles } from '../verify/read-files.js';

interface Question {
  readonly file: File;
  readonly added: readonly File[];
  readonly pinnedKeys: readonly string[];
}

answerInWorker(async ({ file, added, pinnedKeys }: Question, onProgress) => {
  const shelf = await shelfInZip(file.name, new Uint8Array(await file.arrayBuffer()));
  if (!shelf)
    throw new InputError('malformed', { file: file.name, cause: 'it has changed since it was added' });
  return checkTournament(shelf, { receipts: await readFiles(added), pinnedKeys, onProgress });
});
