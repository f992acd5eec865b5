import { makeMat } from '../../../formats/mat.js';
import { makeMatchLog } from '../../../formats/match-log.js';
import type { MatchRecord } from '../../../game/record/match-record.js';
import { RECORD_FORMAT } from '../../../game/record/match-record.js';

type Source = Pick<MatchRecord, 'events' | 'heads'>;

const MAKERS = {
  log: ({ events }: Source) => makeMatchLog(events),
  record: (source: Source) => JSON.stringify({ ...RECORD_FORMAT, ...source }),
  mat: ({ events }: Source, site: string) => makeMat(events, site),
};

export interface TextTask {
  readonly file: keyof typeof MAKERS;
  /** The `events` and `heads` members of the record. */
  readonly history: Uint8Array;
  readonly site: string;
}

export default function makeText({ file, history, site }: TextTask): Uint8Array {
  const source: Source = JSON.parse(`{${new TextDecoder().decode(history)}}`);
  return new TextEncoder().encode(MAKERS[file](source, site));
}
