import { disputeSchema } from '../../../../api/dispute.js';
import type { Refusal } from '../../../../game/protocol/index.js';
import { describeIssue } from '../../../../game/protocol/index.js';
import { InputError, type InputFile } from '../../../../verify/index.js';
import { termsOf } from '../../../../verify/input/event-file.js';
import { type Evidence, sortEvidence } from '../../../../verify/input/evidence.js';

export type { Evidence };

/** What a player sent. */
export interface PlayerFiles {
  /** The match that the admin named, if any. */
  readonly match: string | undefined;
  readonly event: number | undefined;
  readonly names: readonly string[];
  /** Named `player/…`, to tell them from the server's. */
  readonly files: readonly InputFile[];
  readonly evidence: Evidence | InputError;
}

/** Which match files say they are of. It is only a pointer: the verifier checks that they are. */
export interface Pointer {
  readonly id: string | undefined;
  readonly number: number | undefined;
  readonly gameId: number | undefined;
}

export function orInputError<Result>(work: Promise<Result>): Promise<Result | InputError> {
  return work.catch((error) => {
    if (error instanceof InputError) return error;
    throw error;
  });
}

/** Reads the body of a request for a dispute. */
export async function readPlayerFiles(body: Blob): Promise<PlayerFiles | { refusal: Refusal }> {
  const json = await new Response(body).json().catch(() => undefined);
  const { data, error } = disputeSchema.safeParse(json);
  if (error) {
    const message = json === undefined ? 'The body is not valid JSON.' : describeIssue(error);
    return { refusal: { code: 'malformed', message } };
  }
  const files = data.files.map(({ name, base64 }) => ({
    name: `player/${name}`,
    bytes: Buffer.from(base64, 'base64'),
  }));
  const names = data.files.map(({ name }) => name);
  return {
    match: data.match,
    event: data.event,
    names,
    files,
    evidence: await orInputError(sortEvidence({ files })),
  };
}

/** A number in a file may be any, and only small ones fit a column. */
function firstKey(numbers: readonly (number | undefined)[]): number | undefined {
  return numbers.find((number) => number !== undefined && number > 0 && number < 2 ** 31 && number % 1 === 0);
}

export function pointerIn({ evidence }: PlayerFiles): Pointer {
  const { eventFiles = [], logs = [], shots = [] } = evidence instanceof InputError ? {} : evidence;
  const ids = eventFiles.map((eventFile) => eventFile.heads[0]?.match ?? termsOf(eventFile)?.id);
  return {
    id: ids.find(Boolean),
    number: firstKey([
      ...logs.map(({ tags }) => Number(tags.Match?.value)),
      ...shots.map(({ address }) => address?.match),
    ]),
    gameId: firstKey(shots.map(({ gameId }) => gameId)),
  };
}
