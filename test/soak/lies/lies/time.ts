// Lies about what time it is.
import { nextDeadline } from '../../../../src/game/match/index.js';
import { pick } from '../../../support/mutations.js';

const CREEP = { ms: 2500, everyMs: 10 };
const HELD_MS = [20_000, 110_000, 110_000];

/** Runs `lie` soon after the event that is due, unless a clock is about to run out anyway. */
const soonAfter = (lie) => ({
  onEvent(scene, _world, due) {
    if (!['archive-sealed', 'drawn', 'thrown', 'played', 'doubled'].includes(due.type)) return false;
    const { house, time, random, victim } = scene;
    // It may keep the leap out of its answers to pings, or show it there beforehand.
    const shown = pick(random, [() => house.now, () => time.now, () => time.now + 3_600_000]);
    house.clockSync = () => ({ now: shown(), paused: 0 });
    time.after(random() * 100, () => void lie(scene, () => house.worlds[victim.seat].state), true);
    return true;
  },
});

function leap(house, until) {
  if (Number.isFinite(until)) house.skew += Math.max(0, until - house.now);
  return house.work();
}

export const TIME_LIES = {
  'leaps to the next deadline': soonAfter(({ house }, state) => leap(house, nextDeadline(state()))),

  'leaps while the page reloads': soonAfter(({ house, victim }, state) => {
    victim.closeTabs();
    victim.open();
    return leap(house, nextDeadline(state()));
  }),

  'creeps to the next deadline': soonAfter(async ({ house, time }, state) => {
    for (
      const { seq } = state();
      state().seq === seq && state().stage !== 'ended';
      await time.wait(CREEP.everyMs)
    )
      await leap(house, house.now + CREEP.ms);
  }),

  "backdates the opponent's move": {
    onCommand({ house, liar, time, random, victim }, command) {
      if (command.tab.player === victim || command.act.type !== 'played') return false;
      const [stamp, stop] = [house.now, liar.intercept(() => true)];
      house.keepsDeadlines = false;
      const release = async () => {
        stop();
        await house.store(command, stamp);
        house.keepsDeadlines = true;
      };
      time.after(pick(random, HELD_MS), () => void house.work(release), true);
      return true;
    },
  },
};
