import '../../../web/zod-config.js';
import { InputError } from '../../../verify/index.js';
import { answerInWorker } from '../../../web/report/in-worker.js';
import { checkTournament } from '../check/check.js';
import { shelfInZip } from '../check/shelf.js';

answerInWorker(async ({ file, pinnedKeys }: { file: File; pinnedKeys: string[] }, onProgress) => {
  const shelf = await shelfInZip(file.name, new Uint8Array(await file.arrayBuffer()));
  if (!shelf)
    throw new InputError('malformed', { file: file.name, cause: 'it has changed since it was added' });
  return checkTournament(shelf, { pinnedKeys, onProgress });
});
