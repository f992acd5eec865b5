import { fileKeyOf } from '../../../src/game/dice/index.js';
import { gameSecretOf } from '../../../src/game/dice/sealed-secrets.js';
import { addressOf } from '../../../src/game/match/index.js';
import { lockSequence } from '../../../src/game/record/locked-file.js';
import { seededSequence } from '../../support/simulation.js';

/** Other throws than were committed, under the key that the player will give. */
async function withFalseFile({ accomplice: { seat, secretKey } }, command, state) {
  if (command.type !== 'upload') return command;
  const secret = gameSecretOf(secretKey, { ...addressOf(state), seat }, state.dice.salts[seat]);
  const file = await lockSequence(seat, seededSequence(secret), fileKeyOf(secret));
  return { ...command, file: Buffer.from(file).toString('base64') };
}

/** What a player can do wrong under sealed dice. Each gives what they send in place of a command that is owed. */
export const MISDEEDS = {
  'a false file': withFalseFile,
  'a false file, whose key the house takes'(scene, command, state) {
    scene.house.checksKeys = false;
    return withFalseFile(scene, command, state);
  },
  'a false key': (_scene, command) => (command.fileKey ? { ...command, fileKey: '0'.repeat(32) } : command),
  'no key': (_scene, command) => (command.fileKey ? undefined : command),
  'leaving in the middle of a throw': ({ accomplice }, command, { stage }) =>
    command.type === 'reveal' && stage === 'play' ? accomplice.closeTabs() : command,
};
