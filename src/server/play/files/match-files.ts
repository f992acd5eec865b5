import type { MatchFileName } from '../../../formats/match-files.js';
import { type EventOf, refused } from '../../../game/protocol/index.js';
import type { PlayServices } from '../context.js';
import type { MatchRow } from '../store/change.js';

/** Makes a file from what is stored now. `asker` takes turns with others in the fair queue. */
export async function releaseFile(
  { store, history, threads, config }: PlayServices,
  row: MatchRow,
  file: MatchFileName,
  asker = 'admins',
): Promise<Buffer> {
  if (row.state !== 'ended') {
    throw refused('match-running', 'This is released when the match has ended.');
  }
  if (file === 'mat' && row.variant !== 'backgammon') {
    throw refused('not-found', 'The .mat format is for backgammon only.');
  }
  const last = await store.lastEvent(row.number);
  if (!last) throw new RangeError(`Match ${row.number} has no stored events.`);
  if (file === 'password') {
    const { password }: EventOf<'match-ended'> = JSON.parse(last.body);
    return Buffer.from(`${password ?? ''}\n`);
  }
  const events = await history.read(asker, { match: row.number, after: 0, upTo: last.position });
  const { buffer, byteOffset, length } = await threads.makeText({
    file,
    history: events,
    site: config.SITE_NAME,
  });
  return Buffer.from(buffer, byteOffset, length);
}
