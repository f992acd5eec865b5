// Fills a database with matches, far faster than playing them over sockets would.

import {
  archiveName,
  DEFAULT_ARCHIVE_PREFIX,
  makeShotFile,
  shotFileName,
} from '../../src/formats/shot-file.js';
import { commitmentTo, sha256Hex, shareOf } from '../../src/game/dice/index.js';
import { advance, type MatchState } from '../../src/game/match/index.js';
import type { MatchEvent } from '../../src/game/protocol/index.js';
import { SEATS } from '../../src/game/rules/index.js';
import type { Database } from '../../src/server/db/database.js';
import type { Signer } from '../../src/server/keys/signer.js';
import { draftOf, progressOf } from '../../src/server/play/authority/draft.js';
import { EMPTY_TIP } from '../../src/server/play/authority/ledger.js';
import { buildArchive } from '../../src/server/play/files/archive.js';
import type { Change } from '../../src/server/play/store/change.js';
import { writeChanges } from '../../src/server/play/store/write-changes.js';
import { PASSWORD, Simulation } from '../../test/support/simulation.js';

/** Whole matches are dated this day, and the others in the year before. */
export const DAY_OF_WHOLE_MATCHES = '2026-06-01';

const SCHEMES = ['classic', 'mixed', 'classic', 'mixed', 'live'];
const TEMPLATES = 30;
const MATCHES_PER_WRITE = 20;
const ROWS_PER_WRITE = 10_000;

/** One-point matches of random legal play: a third long nardy, a fifth on live dice. */
export function playTemplates(): Promise<Simulation[]> {
  return Promise.all(
    Array.from({ length: TEMPLATES }, (_, seed) => {
      const variant = seed % 3 === 0 ? 'long-nardy' : 'backgammon';
      return new Simulation({ seed, length: 1, variant, dice: SCHEMES[seed % SCHEMES.length] }).playOut();
    }),
  );
}

/** A template's play as another match, with commitments, an archive, a chain and signatures of its own. */
export async function matchFrom(template: Simulation, number: number, signer: Signer): Promise<Change[]> {
  const { sequences, live } = template.secretsOf(1);
  const address = { match: number, game: 1 };
  const isLive = template.state.terms.dice === 'live';
  const name = archiveName(DEFAULT_ARCHIVE_PREFIX, number);
  const bytes = isLive
    ? undefined
    : await buildArchive(shotFileName(DEFAULT_ARCHIVE_PREFIX, address), makeShotFile(sequences), PASSWORD);
  const shares = { white: 0, black: 0 };
  const commit = (seat: 'white' | 'black'): string =>
    isLive
      ? commitmentTo(address, seat, ++shares[seat], shareOf(live[seat], shares[seat]))
      : commitmentTo(address, seat, 0, sequences[seat]);
  const changesTo = (event: MatchEvent): object => {
    if (event.type === 'match-created') return { terms: { ...event.terms, number, id: `match-${number}` } };
    if (event.type === 'game-opened') return { gameId: number };
    if (event.type === 'committed') return { commitment: commit(event.seat) };
    if (event.type === 'revealed') return { next: commit(event.seat) };
    return event.type === 'archive-sealed' && bytes ? { name, sha256: sha256Hex(bytes) } : {};
  };

  let state: MatchState | undefined;
  const decision = template.events.map((original: MatchEvent) => {
    const event = { ...original, ...changesTo(original), at: original.at + Date.parse(DAY_OF_WHOLE_MATCHES) };
    state = advance(state, event);
    return { event, state };
  });
  const [first] = decision;
  const row = {
    ...first.state.terms,
    ...progressOf(first.state, null),
    clock: 'standard',
    privateChat: false,
    allowsRematch: true,
    createdAt: new Date(first.event.at),
    whiteName: first.state.white.name,
    whiteBot: false,
    whiteMember: null,
    rated: false,
    whiteTokenHash: '',
    sealedPassword: new Uint8Array(63),
  };
  const plan = { decision, archive: bytes && { game: 1, name, bytes } };
  const { change } = draftOf({ tip: EMPTY_TIP, state: first.state, row, now: first.event.at, signer }, plan);
  const uploads = (isLive ? [] : SEATS).map((seat) => ({
    match: number,
    entries: [],
    sequence: { game: 1, seat, sealed: Buffer.from(sequences[seat]) },
  }));
  return [change, ...uploads];
}

export async function storeWholeMatches(
  { pool }: Database,
  templates: readonly Simulation[],
  signer: Signer,
  [first, last]: readonly [number, number],
): Promise<void> {
  let writing = Promise.resolve();
  for (let number = first; number <= last; ) {
    const changes: Change[] = [];
    for (const end = Math.min(last + 1, number + MATCHES_PER_WRITE); number < end; number++)
      changes.push(...(await matchFrom(templates[number % TEMPLATES], number, signer)));
    await writing;
    writing = writeChanges(pool, changes);
  }
  await writing;
}

/** All that search and statistics read of a match, without its log. One in five is against the computer. */
export async function storeSummaries({ prisma }: Database, count: number): Promise<void> {
  for (let first = 1; first <= count; first += ROWS_PER_WRITE) {
    await prisma.$executeRaw`
      WITH numbers AS (
        SELECT n, ${DAY_OF_WHOLE_MATCHES}::timestamptz - interval '1 day' - interval '365 days' * (1 - n::float8 / ${count}) AS at
        FROM generate_series(${first}::int, ${Math.min(count, first + ROWS_PER_WRITE - 1)}::int) AS n
      ), summaries AS (
        INSERT INTO matches (number, id, created_at, variant, dice, length, cube, clock, listed,
          white_token_hash, black_token_hash, sealed_password, state, white_name, black_name, white_bot,
          white_score, winner, end_reason, ended_at)
        SELECT n, md5(n::text), at, CASE WHEN n % 3 = 0 THEN 'long-nardy' ELSE 'backgammon' END,
          (${SCHEMES}::text[])[n % 5 + 1], 1, true, 'standard', false, repeat('0', 64),
          repeat('0', 64), repeat('0', 63)::bytea, 'ended', 'Игрок ' || n % 5003,
          CASE WHEN n % 5 = 0 THEN 'Computer' ELSE 'Player ' || n % 4999 END, false, 1, 'white', 'score', at
        FROM numbers
      ), numbered AS (INSERT INTO games SELECT n, n, 1 FROM numbers),
      tallied AS (
        INSERT INTO dice_tallies SELECT n, seat, array_fill(1, '{36}'), '{4,1,0,0,0}', '{4.2,0.7,0.1,0.02,0.004}', 1
        FROM numbers, unnest(${SEATS}::text[]) AS seat
      )
      INSERT INTO audits (match, audited_at, verdict, entries, digest)
      SELECT n, at, 'consistent', 200, repeat('0', 67) FROM numbers`;
  }
}
