import { fold } from '../../match/index.js';
import { type ChainedEvent, RefusedError, type SignedHead } from '../../protocol/index.js';
import { RECORD_FORMAT } from '../../record/match-record.js';
import type { MatchRow } from '../../store/matches/change.js';
import { makeMat } from '../../texts/mat.js';
import { makeMatchLog } from '../../texts/match-log.js';
import type { Services } from '../services.js';

interface Source {
  readonly events: ChainedEvent[];
  readonly heads: SignedHead[];
  readonly site: string;
}

interface FileKind {
  readonly summary: string;
  readonly type: string;
  name(match: number): string;
  make(source: Source): string;
}

const TEXT = 'text/plain; charset=utf-8';

/** The files that a match releases when it ends. All are made from its events, and none needs a key. */
export const MATCH_FILES = {
  log: {
    summary: 'The match log, for checking by hand',
    type: TEXT,
    name: (match) => `match-${match}.log`,
    make: ({ events }) => makeMatchLog(events),
  },
  record: {
    summary: 'The signed record',
    type: 'application/json; charset=utf-8',
    name: (match) => `match-${match}.json`,
    make: ({ events, heads }) => JSON.stringify({ ...RECORD_FORMAT, events, heads }),
  },
  mat: {
    summary: 'A backgammon match for analysis programs',
    type: TEXT,
    name: (match) => `match-${match}.mat`,
    make: ({ events, site }) => makeMat(events, site),
  },
  password: {
    summary: 'The password of the shot archives',
    type: TEXT,
    name: (match) => `password-${match}.txt`,
    make: ({ events }) => `${fold(events).password ?? ''}\n`,
  },
} satisfies Record<string, FileKind>;

export type MatchFileName = keyof typeof MATCH_FILES;

export async function releaseFile(
  { store, config }: Services,
  row: MatchRow,
  file: MatchFileName,
): Promise<string> {
  if (row.state !== 'ended') {
    throw new RefusedError({ code: 'match-running', message: 'This is released when the match has ended.' });
  }
  if (file === 'mat' && row.variant !== 'backgammon') {
    throw new RefusedError({ code: 'not-found', message: 'The .mat format is for backgammon only.' });
  }
  return MATCH_FILES[file].make({ ...(await store.history(row.number)), site: config.SITE_NAME });
}
