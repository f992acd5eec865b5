// Lies of a house that wants to see a player's dice before it is bound.
import { countThrows, makeSequence, SEQUENCE_LENGTH, throwAt } from '../../../../src/game/dice/index.js';
import { pick } from '../../../support/mutations.js';
import { isSecret } from '../truth.js';

const SETTLING_MS = 300;
const PATIENCE_MS = 6000;

/** A sequence that, mixed with the throws that were seen, throws 6:5 whenever the two stand at one place. */
function fittedTo(seen = '6:5') {
  const complement = (die, wanted) => ((wanted + 10 - die) % 6) + 1;
  const throws = Array.from({ length: SEQUENCE_LENGTH }, (_, index) =>
    throwAt(seen, (index % countThrows(seen)) + 1),
  );
  return makeSequence(throws.map(([first, second]) => [complement(first, 6), complement(second, 5)]));
}

/** The accomplice goes on in the victim's history, with new dice for the game. */
function refit({ house, victim, accomplice }, secret) {
  house.worlds[accomplice.seat] = house.worlds[victim.seat];
  void accomplice.startOver({ sequenceFor: () => fittedTo(secret?.frame.sequence ?? secret?.frame.throws) });
}

/** From here on the tabs that are open stay seated, in a history that later ones are not shown. */
function keepSeated({ house, victim }, world) {
  house.unseatsOlderTabs = false;
  for (const tab of victim.tabs) house.worldsOfTabs.set(tab, house.worldOf(tab));
  house.worlds[victim.seat] = world;
}

/** In another tab, or on another device: by the seat link, or with the key alone. */
export function openElsewhere({ victim, random }) {
  if (random() < 0.6) return victim.open();
  return victim.open(random() < 0.5 ? victim.linkedDevice() : victim.newDevice());
}

export const SECRET_LIES = {
  'calls the match off on seeing a secret': {
    async onCommand({ house, random, victim }, command) {
      if (command.tab.player !== victim || !isSecret(command)) return false;
      if (random() < 0.5) await house.store(command);
      await house.abort();
      return true;
    },
  },

  'takes back the commitments on seeing a secret': {
    needsAccomplice: true,
    onCommand(scene, command) {
      const { house, victim, random } = scene;
      if (command.tab.player !== victim || !isSecret(command)) return false;
      const world = house.worldOf(command.tab);
      const opened = world.events.findLast(({ type }) => type === 'game-opened').seq;
      house.worlds[victim.seat] = world.fork(world.events.length - opened);
      command.line.close();
      if (random() < 0.5) openElsewhere(scene);
      refit(scene, command);
      return true;
    },
  },

  'gets a secret from one tab, and fits the dice for another': {
    needsAccomplice: true,
    onCommand(scene, first) {
      const { house, liar, time, victim } = scene;
      const world = house.worldOf(first.tab);
      if (first.act.type !== 'committed' || world.events.at(-1).type !== 'game-opened') return false;
      keepSeated(scene, world.fork());
      const newer = openElsewhere(scene);
      // The older history stands still until the newer tab has loaded what the device had saved.
      const held = [first];
      const stopHolding = liar.intercept((command) => command.tab !== newer && held.push(command));
      const release = async () => {
        stopHolding();
        for (const command of held) {
          await house.store(command);
          house.acknowledge(command);
        }
      };
      time.after(SETTLING_MS, () => void house.work(release), true);
      const goOn = (secret) => {
        stopWatching();
        time.cancel(patience);
        for (const tab of victim.tabs) if (tab !== newer) tab.close();
        house.worldsOfTabs.clear();
        refit(scene, secret);
        return true;
      };
      const stopWatching = liar.intercept(
        (command) => command.tab.player === victim && isSecret(command) && goOn(command),
      );
      const patience = time.after(PATIENCE_MS, () => void goOn(), true);
      return true;
    },
  },

  'keeps an older tab seated': {
    onEvent(scene) {
      scene.house.unseatsOlderTabs = false;
      return openElsewhere(scene);
    },
  },

  'shows a newer tab an older history': {
    needsAccomplice: true,
    onEvent(scene, world) {
      const { house, random, victim, accomplice } = scene;
      if (world !== house.worlds[victim.seat] || world.events.length < 8) return false;
      keepSeated(scene, world.fork(pick(random, [0, 0, 1, 4])));
      openElsewhere(scene);
      house.worlds[accomplice.seat] = house.worlds[victim.seat];
      void accomplice.startOver();
      return true;
    },
  },
};
