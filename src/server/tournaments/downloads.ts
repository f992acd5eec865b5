import { once } from 'node:events';
import type { Readable } from 'node:stream';
import archiver from 'archiver';
import { stringify } from 'csv-stringify/sync';
import { RECORD_FILE, RECORD_FORMAT, signedName, versionOf } from '../../api/tournaments.js';
import { refused } from '../../game/protocol/index.js';
import type { Terms, TournamentEvent } from '../../game/tournament/events.js';
import { countsUnplayedAsPlayed, entrantOf, type Tournament } from '../../game/tournament/state.js';
import { SPREADSHEET_CSV } from '../../platform/csv.js';
import type { MatchRow, PlayContext } from '../play/index.js';
import { releaseFile } from '../play/index.js';
import type { PublicLog } from '../public-log/index.js';
import { scheduleOf } from './view.js';

type Packed = AsyncGenerator<[name: string, content: string | Uint8Array]>;

const MARKS: Record<Terms['format'], string[]> = {
  knockout: ['round_reached', 'consolation_round_reached'],
  'round-robin': ['points', 'wins_among_level', 'sonneborn_berger'],
  league: ['points', 'points_among_level', 'sonneborn_berger'],
  swiss: ['points', 'buchholz', 'sonneborn_berger'],
};

/** `entrants` are under their present names. */
export function standingsCsv(state: Tournament, entrants: Tournament['entrants']): string {
  const { standings } = scheduleOf(state);
  const { format, league } = state.terms;
  const rows = standings.map(({ place, entrant, won, lost, byes, marks, hasDefaulted, division, moves }) => {
    const { name, member, isOut } = entrantOf({ entrants }, entrant);
    const named = Object.fromEntries(MARKS[format].map((column, index) => [column, marks[index]]));
    const flags = { withdrawn: Number(isOut), defaulted: Number(!!hasDefaulted) };
    return {
      place,
      name,
      member,
      won,
      lost,
      byes,
      ...named,
      played_last_match: marks[2],
      ...flags,
      division,
      moves,
    };
  });
  const columns = [
    ...['place', 'name', 'member', 'won', 'lost', 'byes', ...MARKS[format], 'withdrawn'],
    ...(countsUnplayedAsPlayed(state)
      ? []
      : ['defaulted', ...(format === 'knockout' ? ['played_last_match'] : [])]),
    ...(league ? ['division', 'moves'] : []),
  ];
  return stringify(rows, { ...SPREADSHEET_CSV, bom: true, header: true, columns });
}

/** Also those that were replayed or overruled. */
async function* matchesIn(
  { store }: PlayContext,
  events: readonly TournamentEvent[],
): AsyncGenerator<[string, MatchRow]> {
  for (const event of events) {
    const row = event.type === 'decided' && event.match && (await store.find(event.match));
    if (row) yield [event.fixture, row];
  }
}

export async function* matFiles(
  services: PlayContext,
  events: readonly TournamentEvent[],
  asker: string,
): Packed {
  for await (const [fixture, row] of matchesIn(services, events))
    yield [`${fixture}-match-${row.number}.mat`, await releaseFile(services, row, 'mat', asker)];
}

export async function* evidenceFiles(
  services: PlayContext,
  log: PublicLog,
  events: readonly TournamentEvent[],
  asker: string,
): Packed {
  const [first, last] = [events[0], events.at(-1)];
  if (first?.type !== 'created' || !last) return;
  const head = services.signer.sign({ match: signedName(first.id), seq: last.seq, hash: last.hash });
  yield [RECORD_FILE, JSON.stringify({ format: RECORD_FORMAT, version: versionOf(events), events, head })];
  for await (const [, row] of matchesIn(services, events)) {
    const folder = `matches/${row.id}`;
    yield [`${folder}/record.json`, await releaseFile(services, row, 'record', asker)];
    const inclusion = await log.inclusionOf(row.number);
    if (inclusion) yield [`${folder}/inclusion.json`, JSON.stringify(inclusion)];
    for (const { game, bytes } of await services.database.prisma.archive.findMany({
      where: { match: row.number },
    }))
      yield [`${folder}/game-${game}.zip`, bytes];
  }
}

/** Each file is made in a turn of the address that asks. */
export async function* inTurns({ fairQueue }: PlayContext, asker: string, files: Packed): Packed {
  for (;;) {
    const next = await fairQueue.inTurn(asker, () => files.next());
    if (next.done) return;
    yield next.value;
  }
}

/** One file at a time, as fast as it is read. A failure cuts the download off, so that no part passes for the whole. */
export function zipOf(files: Packed): Readable {
  const zip = archiver('zip');
  const closed = new AbortController();
  zip.once('close', () => closed.abort());
  const fill = async (): Promise<void> => {
    for await (const [name, content] of files)
      await once(zip.append(Buffer.from(content), { name }), 'entry', closed);
    await zip.finalize();
  };
  fill().catch((error) => zip.destroy(error));
  return zip;
}

export function requireOver({ stage }: Tournament): void {
  if (stage === 'finished' || stage === 'cancelled') return;
  throw refused('match-running', 'This is released when the tournament is over.');
}
