import { type Recovery, reasonFor, tally } from '../../server/recovery.js';
import type { Services } from '../../server/services.js';
import { openCalls, storeCalls } from './calls.js';
import { Records } from './records.js';
import { Disallowed, Draft } from './rules/draft.js';
import { FAULTS } from './rules/fault.js';
import { isBeforeDraw, type Tournament } from './rules/state.js';

async function halt(services: Services, before: Tournament, reason: string): Promise<void> {
  const { prisma } = services.database;
  const { id } = before.created;
  const draft = new Draft(before, services.clock.now());
  if (isBeforeDraw(before)) draft.add({ type: 'cancelled', reason });
  else if (!before.isPaused) draft.add({ type: 'paused', reason });
  for (const [pairing, { called }] of openCalls(before)) {
    const isWaiting = await prisma.pairing.count({ where: { id: pairing, state: 'waiting' } });
    if (isWaiting) draft.add({ type: 'uncalled', fixture: called.fixture });
  }
  await prisma.$transaction(async (transaction) => {
    await transaction.tournamentEvent.createMany({
      data: draft.events.map((event) => ({ tournament: id, seq: event.seq, body: JSON.stringify(event) })),
    });
    await transaction.tournament.update({ where: { id }, data: { stage: draft.state.stage } });
    await storeCalls(services, transaction, before, draft);
  });
}

/**
 * Nobody is there to play, so a running tournament waits for its organiser. One that has yet to be drawn cannot go on:
 * it is committed to a secret that is lost, or that may have been published since the backup.
 */
export const recoverTournaments: Recovery = async (services, loss) => {
  const { prisma } = services.database;
  const records = new Records(prisma);
  const unfinished = await prisma.tournament.findMany({
    where: { stage: { notIn: ['finished', 'cancelled'] } },
  });
  const halted: string[] = [];
  const stuck: string[] = [];
  for (const { id, stage } of unfinished) {
    try {
      await halt(services, await records.read(id), reasonFor(loss));
      halted.push(stage);
    } catch (error) {
      // One that has used up its acts must not keep the whole site from coming back.
      if (!(error instanceof Disallowed)) throw error;
      stuck.push(`The tournament ${id} could not be halted, and goes on. ${FAULTS[error.fault]}`);
    }
  }
  const running = halted.filter((stage) => stage === 'running').length;
  return [
    ...tally(running, 'running tournament(s) were paused. Their organisers can resume them.'),
    ...tally(halted.length - running, 'tournament(s) that were not drawn yet were cancelled.'),
    ...stuck,
  ];
};
