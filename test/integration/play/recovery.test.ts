import { expect, test } from 'vitest';
import { getMatch } from '../../../src/entry/client.js';
import { TOURNAMENT_LIMITS } from '../../../src/game/tournament/events.js';
import { TournamentClient } from '../../../src/sdk/tournaments.js';
import { recover } from '../../../src/server/node/recovery.js';
import { ManualClock } from '../../support/clock.js';
import { serverInTest } from '../../support/installation.js';
import { ticketsFor } from '../../support/players.js';
import { SETTINGS, signUp } from '../accounts/support.js';

test('neither a damaged match nor a tournament with no acts left stops a recovery', async () => {
  const { url, context } = await serverInTest(
    { ...SETTINGS, ORGANISERS: 'members' },
    { clock: new ManualClock() },
  );
  const { prisma } = context.database;
  const [damaged, whole] = [await ticketsFor(url), await ticketsFor(url)];
  await prisma.entry.updateMany({ where: { match: damaged.white.number, position: 2 }, data: { body: '{' } });
  const access = { server: url, memberToken: (await (await signUp(url, 'Olga')).program()).token };
  const terms = { name: 'Evening', format: 'knockout', variant: 'backgammon', lengths: [1] };
  const [spent, other] = [
    await TournamentClient.create(access, terms),
    await TournamentClient.create(access, terms),
  ];
  await prisma.tournamentEvent.createMany({
    data: Array.from({ length: TOURNAMENT_LIMITS.acts }, (_, act) => {
      const seq = act + 2;
      return {
        tournament: spent.id,
        seq,
        body: JSON.stringify({ type: 'resumed', reason: 'x', seq, at: 0, hash: '' }),
      };
    }),
  });

  const told = await recover(context, context.modules, { history: true, sealingKey: false });
  expect(told).toContainEqual(expect.stringContaining(`${spent.id} could not be halted`));
  expect(await prisma.tournament.findUnique({ where: { id: other.id } })).toMatchObject({
    stage: 'cancelled',
  });
  for (const { id } of [damaged, whole])
    expect(await getMatch(url, id)).toMatchObject({ endReason: 'aborted' });
});
