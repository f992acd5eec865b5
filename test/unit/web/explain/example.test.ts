import { expect, it } from 'vitest';
import { makeMatchLog } from '../../../../src/formats/match-log.js';
import { throwsOf } from '../../../../src/game/dice/index.js';
import { bySeat } from '../../../../src/game/rules/index.js';
import { EXAMPLE } from '../../../../src/web/explain/example.js';
import { Simulation, seededSequence } from '../../../support/simulation.js';

it('shows a worked example that a real match logs line for line', async () => {
  const sequences = () => bySeat((seat) => seededSequence(seat, throwsOf(EXAMPLE.sequences[seat])));
  const match = await new Simulation({ dice: 'sealed', sequences }).start(EXAMPLE.offsets);
  for (const [, seat, , ...steps] of EXAMPLE.log.slice(2).map((line) => line.split(' '))) {
    while (!match.state.table.roll) await match.step({ shouldDouble: () => false });
    await match.must(seat, { type: 'play', steps: steps.map((step) => step.split('/').map(Number)) });
  }
  const shown = new Set(EXAMPLE.log);
  expect(
    makeMatchLog(match.events)
      .split('\n')
      .filter((line) => shown.has(line)),
  ).toEqual(EXAMPLE.log);
});
