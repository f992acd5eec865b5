import '../zod-config.js';
import { type VerifyInput, verify } from '../../verify/index.js';
import { answerInWorker } from './in-worker.js';

answerInWorker((input: VerifyInput, onProgress) => verify({ ...input, onProgress }));
