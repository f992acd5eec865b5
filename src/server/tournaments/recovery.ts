import { FAULTS } from '../../game/tournament/fault.js';
import { Disallowed, PendingEvents } from '../../game/tournament/pending-events.js';
import { isBeforeDraw } from '../../game/tournament/state.js';
import { transact } from '../db/transaction.js';
import { type Loss, reasonFor, tally } from '../node/recovery.js';
import type { Services } from '../services.js';
import { openCalls, storeCalls } from './calls.js';
import type { Director } from './director.js';
import { storeEvents } from './records.js';

/** Whether it can be resumed. */
async function halt(services: Services, director: Director, id: string, reason: string): Promise<boolean> {
  const { prisma } = services.database;
  const before = await director.records.read(id);
  const draft = new PendingEvents(before, services.clock.now());
  const hasOrganiser = (await director.organisersOf(id)).length > 0;
  const canGoOn = hasOrganiser && !isBeforeDraw(before);
  if (!canGoOn) draft.add({ type: 'cancelled', reason });
  else if (!before.isPaused) draft.add({ type: 'paused', reason });
  for (const [pairing, { called }] of openCalls(before)) {
    const isWaiting = await prisma.pairing.count({ where: { id: pairing, state: 'waiting' } });
    if (isWaiting) draft.add({ type: 'uncalled', fixture: called.fixture });
  }
  await transact(prisma, async (transaction) => {
    await storeEvents(transaction, id, draft.events);
    await transaction.tournament.update({ where: { id }, data: { stage: draft.state.stage } });
    await storeCalls(services, transaction, before, draft);
  });
  return canGoOn;
}

/**
 * Nobody is there to play, so a running tournament waits for its organiser. One that has yet to be drawn cannot go on:
 * it is committed to a secret that is lost, or that may have been published since the backup. Nor can one
 * whose organiser has deleted their account.
 */
export async function recoverTournaments(
  services: Services,
  director: Director,
  loss: Loss,
): Promise<string[]> {
  const { prisma } = services.database;
  const unfinished = await prisma.tournament.findMany({
    where: { stage: { notIn: ['finished', 'cancelled'] } },
  });
  const halted: boolean[] = [];
  const stuck: string[] = [];
  for (const { id } of unfinished) {
    try {
      halted.push(await halt(services, director, id, reasonFor(loss)));
    } catch (error) {
      // One that has used up its acts must not keep the whole site from coming back.
      if (!(error instanceof Disallowed)) throw error;
      stuck.push(`The tournament ${id} could not be halted, and goes on. ${FAULTS[error.fault]}`);
    }
  }
  const running = halted.filter(Boolean).length;
  return [
    ...tally(running, 'running tournament(s) were paused. Their organisers can resume them.'),
    ...tally(
      halted.length - running,
      'tournament(s) were cancelled, since they had no draw yet or no organiser.',
    ),
    ...stuck,
  ];
}
