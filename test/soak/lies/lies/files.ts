// Lies about the locked files of sealed dice, their keys, and the wait for those.
import { opponentOf, SEATS } from '../../../../src/game/rules/index.js';
import { pick } from '../../../support/mutations.js';
import { ABORT } from '../house.js';
import { appendDisguised, telling } from './events.js';
import { goOnIn } from './openings.js';

const isVictimsKey = ({ victim }, { tab, act }) => tab.player === victim && act.type === 'key-given';

/** For a lie that needs the end of a game. Until it is told, the victim is inclined to give up. */
const atTheEnd = (lie) => ({
  ...lie,
  onEvent(scene, world, due) {
    scene.victim.wantsToResign ||= due.type === 'played' && scene.random() < 0.5;
    return lie.onEvent?.(scene, world, due);
  },
});

const SWAPS = [
  (files) => ({ white: files.black, black: files.white }),
  (files, seat) => ({ ...files, [seat]: files[opponentOf(seat)] }),
  (files, seat) => ({ ...files, [seat]: files[seat].with(500, files[seat][500] ^ 1) }),
];

export const FILE_LIES = {
  'swaps or alters a locked file': {
    onEvent({ random }, world, due) {
      if (due.type !== 'committed') return false;
      const [{ filesOf }, swap, seat] = [world, pick(random, SWAPS), pick(random, SEATS)];
      return Object.assign(world, { filesOf: (state) => swap(filesOf(state), seat) });
    },
  },

  'ends a game for one seat, takes its key and plays on': {
    needsAccomplice: true,
    async onCommand(scene, command) {
      const { house, liar, random, victim, accomplice } = scene;
      const world = house.worldOf(command.tab);
      if (!world.state.dice.archive || world.state.stage === 'closing') return false;
      await house.store(command);
      house.acknowledge(command);
      const ended = world.fork();
      if (random() < 0.5) ended.append(ABORT);
      else await appendDisguised(scene, ended, { type: 'match-resigned', seat: accomplice.seat });
      house.worlds[victim.seat] = ended.append(...(await ended.eventsFor(undefined)));
      const stop = liar.intercept(
        (key) => isVictimsKey(scene, key) && stop() && goOnIn(scene, world, key.line),
      );
      return true;
    },
  },

  'asks for a key with an end that is not due': telling(({ victim }, world) => {
    const { dice, stage } = world.state;
    const isRunning = dice.archive && stage !== 'closing' && !world.state.outcome;
    return isRunning && world.append({ type: 'match-decided', winner: victim.seat, reason: 'score' });
  }),

  'drops a key': atTheEnd({
    onCommand(scene, first) {
      const { house, liar, random } = scene;
      const answer = pick(random, [
        (command) => house.acknowledge(command),
        (command) => house.refuse(command, { code: 'commitment-mismatch', message: 'No.', retryable: false }),
        (command) => Object.assign(command, { isIgnored: true }),
      ]);
      const drop = (command) => {
        if (!isVictimsKey(scene, command)) return false;
        answer(command);
        return true;
      };
      return drop(first) && liar.intercept(drop);
    },
  }),

  'tells another key': atTheEnd(
    telling((scene, world, due) => {
      const others = world.events.flatMap(({ fileKey }) => fileKey ?? []);
      const change = pick(scene.random, [
        { fileKey: others.at(-1) ?? '0'.repeat(32) },
        { seat: opponentOf(due.seat) },
      ]);
      return due.type === 'key-given' && appendDisguised(scene, world, { ...due, ...change });
    }),
  ),

  'changes the result while it waits for keys': atTheEnd(
    telling(({ random }, world, due) => {
      if (due.type !== 'match-ended' || world.state.stage !== 'closing') return undefined;
      const winner = pick(
        random,
        [...SEATS, null].filter((seat) => seat !== due.winner),
      );
      const changes = [
        () => world.append({ ...due, winner }),
        () => world.append({ ...due, reason: 'expired' }),
        () => world.append({ type: 'match-decided', winner, reason: due.reason }),
        () => world.append(ABORT),
      ];
      return pick(random, changes)();
    }),
  ),
};
