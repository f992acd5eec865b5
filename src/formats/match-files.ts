interface FileKind {
  readonly summary: string;
  readonly type: string;
  name(match: number): string;
}

const TEXT = 'text/plain; charset=utf-8';

/** The files that a match releases when it ends. All are made from its events, and none needs a key. */
export const MATCH_FILES = {
  log: {
    summary: 'The match log, for checking by hand',
    type: TEXT,
    name: (match) => `match-${match}.log`,
  },
  record: {
    summary: 'The signed record',
    type: 'application/json; charset=utf-8',
    name: (match) => `match-${match}.json`,
  },
  mat: {
    summary: 'A backgammon match for analysis programs',
    type: TEXT,
    name: (match) => `match-${match}.mat`,
  },
  password: {
    summary: 'The password of the shot archives',
    type: TEXT,
    name: (match) => `password-${match}.txt`,
  },
} satisfies Record<string, FileKind>;

export type MatchFileName = keyof typeof MATCH_FILES;
