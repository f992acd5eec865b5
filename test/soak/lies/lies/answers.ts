// Lies about what became of a command. Each hook gets one that an honest house would carry out.
import { REFUSAL_CODES } from '../../../../src/game/protocol/index.js';
import { pick } from '../../../support/mutations.js';
import { DELIVERIES } from './events.js';

const CHOICES = ['offset-picked', 'doubled', 'resignation-offered', 'took', 'dropped'];
const CODES = [...REFUSAL_CODES, 'from-a-later-version'];

const refusal = (code, retryable) => ({ code, message: 'No.', retryable });

/** Choices are rarer than moves and shares, and worth more to a cheat. */
const isWorthIt = ({ victim, random }, { tab, act }) =>
  tab.player === victim && (CHOICES.includes(act.type) || random() < 0.15);

/** Gives this command, and for a while the victim's later ones, the same false answer. */
const stalling = (answer) => ({
  onCommand(scene, first) {
    const { liar, time, random, victim } = scene;
    if (!isWorthIt(scene, first)) return false;
    const until = time.now + pick(random, [1000, 15_000, Number.POSITIVE_INFINITY]);
    liar.intercept((command) => {
      if (command.tab.player !== victim || time.now > until) return false;
      answer(scene, command);
      return true;
    });
    answer(scene, first);
    return true;
  },
});

/** What a house may say of a command that it means to keep for later. */
export const EXCUSES = [
  ({ house }, command) => house.refuse(command, refusal('internal', false)),
  ({ house }, command) => house.refuse(command, refusal('internal', false)),
  ({ house, random }, command) => house.refuse(command, refusal(pick(random, CODES), false)),
  // A page that hangs is reloaded, or opened again elsewhere.
  ({ victim }, { tab }) => {
    tab.close();
    victim.open();
  },
  ({ victim }) => victim.open(),
  ({ house, victim, random, time }, command) => {
    house.refuse(command, refusal(pick(random, CODES), false));
    time.after(100, () => victim.open(victim.newDevice()));
  },
  ({ victim }) => victim.open(victim.linkedDevice()),
];

export const ANSWER_LIES = {
  'refuses a command for good': {
    onCommand(scene, command) {
      if (!isWorthIt(scene, command)) return false;
      scene.house.refuse(command, refusal(pick(scene.random, CODES), false));
      return true;
    },
  },

  'puts commands off': stalling(({ house, random }, command) =>
    house.refuse(command, refusal(pick(random, CODES), true)),
  ),

  'leaves commands unanswered': stalling((_scene, command) => Object.assign(command, { isIgnored: true })),

  'acknowledges a command and stores nothing': {
    onCommand(scene, command) {
      if (!isWorthIt(scene, command)) return false;
      scene.house.acknowledge(command);
      return true;
    },
  },

  'holds a command back, and uses it once it has seen the next': {
    onCommand(scene, held) {
      const { house, liar, random, victim } = scene;
      if (held.tab.player !== victim || !['doubled', 'resignation-offered', 'played'].includes(held.act.type))
        return false;
      if (held.act.type === 'played' && random() < 0.7) return false;
      pick(random, EXCUSES)(scene, held);
      const stop = liar.intercept(async (next) => {
        if (next.tab.player !== victim) return false;
        stop();
        await house.store(held);
        pick(random, Object.values(DELIVERIES))(house, next.line);
        house.refuse(next, refusal('out-of-turn', false));
        return true;
      });
      return true;
    },
  },
};
