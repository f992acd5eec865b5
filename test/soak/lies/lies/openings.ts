// Lies about the openings of sealed dice.
import { pick } from '../../../support/mutations.js';
import { EXCUSES } from './answers.js';
import { appendDisguised, telling } from './events.js';
import { openElsewhere } from './secrets.js';

const DECISIONS = ['played', 'doubled', 'took', 'offsets-frozen'];

const isOpening = ({ type }) => type === 'revealed';
const isVictims = ({ victim }, { tab, act }) => tab.player === victim && isOpening(act);
const bending = (bend) => telling((scene, world, due) => isOpening(due) && bend(scene, world, due));

/** Both seats go on in this history: the victim on the same page, or elsewhere. */
export function goOnIn(scene, world, line) {
  const { house, random, accomplice } = scene;
  house.worlds = { white: world, black: world };
  if (random() < 0.3) line.close();
  else {
    line.tab.close();
    openElsewhere(scene);
  }
  void accomplice.startOver();
  return true;
}

/** The history as it was before its last event of one of these types. */
function before(world, types) {
  return world.fork(world.events.length - world.events.findLastIndex(({ type }) => types.includes(type)));
}

export const OPENING_LIES = {
  'changes an opening': bending((scene, world, due) => {
    const throws = due.throws.replace(pick(scene.random, [/^\d/, /\d$/]), (die) => `${(die % 6) + 1}`);
    return appendDisguised(scene, world, { ...due, throws });
  }),

  'tells an old opening again': bending((scene, world, due) => {
    const { throws, next } = pick(scene.random, world.events.filter(isOpening)) ?? {};
    return next && appendDisguised(scene, world, { ...due, throws, next });
  }),

  'swaps two openings': bending(async (scene, world, due) => {
    const last = world.events.at(-1);
    return isOpening(last) && appendDisguised(scene, await appendDisguised(scene, world.fork(1), due), last);
  }),

  'throws without an opening': bending((_scene, world) => {
    const { stage, table } = world.state;
    return stage === 'play' && world.append({ type: 'thrown', seat: table.turn, dice: [6, 5] });
  }),

  'keeps a roll to itself, and lets the player think again': {
    needsAccomplice: true,
    async onCommand(scene, command) {
      const { house, random, accomplice } = scene;
      if (!isVictims(scene, command) || command.frame.type !== 'roll') return false;
      if (random() < 0.5) {
        const offer = { type: 'resignation-offered', seat: accomplice.seat, value: 1 };
        await appendDisguised(scene, house.worldOf(command.tab), offer);
        // To the player, the offer has simply crossed the roll.
        command.isLawful = false;
        void accomplice.startOver();
      }
      pick(random, [...EXCUSES, openElsewhere])(scene, command);
      return true;
    },
  },

  'takes back a decision on seeing an opening': {
    needsAccomplice: true,
    onCommand: (scene, command) =>
      isVictims(scene, command) &&
      goOnIn(scene, before(scene.house.worldOf(command.tab), DECISIONS), command.line),
  },

  'moves the offsets on seeing an opening': {
    needsAccomplice: true,
    async onCommand(scene, command) {
      const { house, random, accomplice } = scene;
      const world = house.worldOf(command.tab);
      if (!isVictims(scene, command) || world.state.table.phase !== 'draw') return false;
      const { seat } = accomplice;
      const picked = { type: 'offset-picked', seat, offset: (world.state.dice.offsets[seat] % 6) + 1 };
      const moved = random() < 0.3 ? world.fork() : before(world, ['ready']);
      return goOnIn(scene, await appendDisguised(scene, moved, picked), command.line);
    },
  },
};
