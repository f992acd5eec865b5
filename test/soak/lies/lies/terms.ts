// Lies in a match's first event.
import { ONLINE_SCHEMES } from '../../../../src/game/dice/index.js';
import { clockTerms } from '../../../../src/game/match/index.js';
import { VARIANTS } from '../../../../src/game/rules/index.js';
import { pick } from '../../../support/mutations.js';

const withTerms = (created, terms) => ({ ...created, terms: { ...created.terms, ...terms } });
const otherThan = (random, values, value) =>
  pick(
    random,
    values.filter((other) => other !== value),
  );

export const TERM_LIES = {
  'gives other terms than were asked for': {
    onCreation({ random }, created) {
      const { dice, variant, length, cube, clock } = created.terms;
      const changes = [
        { dice: otherThan(random, ONLINE_SCHEMES, dice) },
        { variant: otherThan(random, VARIANTS, variant) },
        { length: length + 2, clock: clockTerms(clock.preset, length + 2) },
        { clock: clockTerms('standard', length) },
        { cube: !cube },
        { listed: true },
      ];
      return withTerms(created, pick(random, changes));
    },
  },

  'gives a clock less time than its name says': {
    onCreation: (_scene, created) =>
      withTerms(created, { clock: { ...created.terms.clock, delayMs: 1000, reserveMs: 500 } }),
  },

  'rates a match against a guest': {
    onCreation: ({ random }, created) => ({ ...created, rated: true, ...(random() < 0.5 && { member: 1 }) }),
  },

  'leaves no time in the terms': {
    onCreation({ random }, created) {
      const span = pick(random, ['offsetMs', 'offsetMs', 'setupMs', 'lifetimeMs']);
      return withTerms(created, { timing: { ...created.terms.timing, [span]: pick(random, [0, 50, 500]) } });
    },
  },

  'says that it takes no signatures': {
    onCreation: ({ random }, { takesSignatures, requiresSignatures: _, ...created }) =>
      random() < 0.3 ? { ...created, takesSignatures } : created,
  },
};
