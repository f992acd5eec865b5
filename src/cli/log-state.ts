// The file in which `log watch` keeps its mirror.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod';
import { openCheckpoint } from '../game/record/public-log/checkpoint.js';
import { signedCheckpointSchema } from '../game/record/public-log/inclusion.js';
import { OperatorError, toError } from '../platform/operator-error.js';
import { isTreeOf, type Mirror } from './log-mirror.js';

const STATE_FORMAT = { format: 'fairgammon-log-mirror', version: 1 } as const;

const stateSchema = signedCheckpointSchema.extend({
  format: z.literal(STATE_FORMAT.format),
  version: z.literal(STATE_FORMAT.version),
  leaves: z.array(z.string()),
});

/** A state that is not true to its own checkpoint would accuse an honest site. */
export async function readState(file: string): Promise<Mirror | undefined> {
  const unusable = (cause: string): OperatorError =>
    new OperatorError(`${file} is no state of "log watch" that this version can use: ${cause}.`);
  const bytes =
    existsSync(file) &&
    (await readFile(file).catch((error) => Promise.reject(unusable(toError(error).message))));
  if (!bytes || bytes.length === 0) return undefined;
  const json = await new Response(bytes).json().catch(() => Promise.reject(unusable('it is not JSON')));
  const { data: mirror } = stateSchema.safeParse(json);
  if (!mirror) throw unusable('it is of another format or version');
  const checkpoint = await openCheckpoint(mirror.checkpoint, mirror.key);
  if (checkpoint?.size !== mirror.leaves.length || !isTreeOf(checkpoint, mirror.leaves))
    throw unusable('it has been changed');
  return mirror;
}

export async function writeState(file: string, mirror: Mirror): Promise<void> {
  await writeFileAtomic(file, JSON.stringify({ ...STATE_FORMAT, ...mirror }, null, 1)).catch((error) => {
    throw new OperatorError(`Cannot write ${file}: ${toError(error).message}.`);
  });
}
