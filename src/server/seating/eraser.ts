import { ERASED_NAME } from '../../api/accounts.js';
import { SEATS } from '../../game/rules/index.js';
import type { Eraser } from '../membership.js';

/** A deleted member's pairings cannot become matches. Whoever arranged one calls it off. */
export const pairingEraser: Eraser = {
  async erase({ pairing }, member) {
    for (const seat of SEATS) {
      const own = { [`${seat}Member`]: member };
      await pairing.updateMany({ where: { ...own, state: 'waiting' }, data: { [`${seat}SeenAt`]: null } });
      // One that is still due may yet hand its names to a match.
      await pairing.updateMany({ where: { ...own, dueAt: null }, data: { [`${seat}Name`]: ERASED_NAME } });
    }
  },
};
