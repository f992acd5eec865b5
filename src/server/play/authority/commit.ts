import { refused } from '../../../game/protocol/index.js';
import type { PlayServices } from '../context.js';
import type { Change } from '../store/change.js';
import { ENDINGS } from '../store/endings.js';
import { type CommitResult, UnstorableError } from '../store/group-commit.js';

function report(
  { metrics, log, news, followers }: PlayServices,
  { match, entries, row, game, archive, ending }: Change,
): void {
  metrics.entries.inc(entries.length);
  if (row) news.publish([`match:${row.id}`]);
  // The lobby shows a listed match, and counts any other from its beginning to its end.
  if (row?.listed || ending || (game ?? archive)?.game === 1) news.publish(['lobby']);
  if (ending) followers.wake(ENDINGS);
  if (row && entries[0]?.position === 1) {
    metrics.matchesCreated.inc({ dice: row.dice });
    log.info({ match, variant: row.variant, dice: row.dice }, 'match created');
  }
  if (row?.endReason && ending) {
    metrics.matchesEnded.inc({ reason: row.endReason });
    log.info({ match, reason: row.endReason }, 'match ended');
  }
}

/**
 * The one way in which a node stores anything of a match: its creation, a join, a command or a duty.
 * A `RefusedError` says that nothing was stored. Any other rejection leaves that open.
 */
export async function commit(services: PlayServices, change: Change): Promise<CommitResult> {
  const { commits, clock, metrics, uptime, log, fairQueue } = services;
  const begunAt = clock.now();
  const storing = commits.commit(change);
  fairQueue.notePlay(storing);
  try {
    const result = await storing;
    if (result === 'conflict') metrics.conflicts.inc();
    else report(services, change);
    return result;
  } catch (err) {
    metrics.commitFailures.inc();
    if (err instanceof UnstorableError) {
      log.error({ err }, 'a change could not be stored');
      throw refused('internal', 'The server cannot store that. The cause is in its log.');
    }
    uptime.commitFailed(begunAt);
    throw err;
  }
}
