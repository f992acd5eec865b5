import { createHash } from 'node:crypto';
import {
  autoplay,
  computerStrategy,
  createMatch,
  joinMatch,
  MatchClient,
} from '../../../src/entry/client.js';
import { storyOf } from '../../../src/formats/story.js';
import { randomSequence } from '../../../src/game/dice/index.js';
import { positionOf } from '../../../src/game/match/index.js';
import { applySteps } from '../../../src/game/rules/index.js';
import { commandFor } from '../../../src/sdk/strategy.js';
import { assistFor, isToAct } from '../../../src/web/table/assists.js';
import { beginDraft } from '../../../src/web/table/draft.js';
import { gesturesFor } from './gestures.js';
import { HANDS } from './hands.js';

/** What the table does for a player who has changed no setting. Were it less, the match would stand still. */
const DEFAULTS = { autoRoll: true, playForced: true };
const PLAYER = computerStrategy('intermediate');

function bytesOf(label) {
  return [...createHash('shake256', { outputLength: 1000 }).update(label).digest()].map((byte) => byte % 36);
}

/** Gives the page the same throws on every run, as classic dice allow. */
function fixThrows(games) {
  const fill = crypto.getRandomValues.bind(crypto);
  crypto.getRandomValues = (bytes) => {
    if (bytes.length !== 1000) return fill(bytes);
    bytes.set(games.shift());
    return bytes;
  };
}

async function gesturesOf({ table }, { mayBring }) {
  const command = await commandFor(table, 'white', PLAYER);
  if (command.type !== 'play') return command.type === 'roll' ? ['roll'] : [command.type, 'agree'];
  const position = positionOf(table, 'white');
  const result = applySteps(table.variant, position, command.steps);
  return [...gesturesFor(beginDraft(table.variant, position, table.roll), result, { mayBring }), 'confirm'];
}

/**
 * Plays a 3-point match on a puppeteer page, with default settings, against the SDK. Both sides choose as the
 * computer does. `look` is called at each kind of screen.
 */
export async function playWholeMatch(page, server, options) {
  const { hand, seed, variant = 'backgammon', names = ['Ann', 'Bob'], look = async () => {} } = options;
  const faults = [];
  page.on('pageerror', (error) => faults.push(String(error)));
  const white = await createMatch(server, {
    name: names[0],
    variant,
    length: 3,
    dice: 'classic',
    clock: 'relaxed',
  });
  await page.goto(`${server}/m/${white.id}#token=${white.token}`);
  await page.waitForSelector('.table-panel');
  await page.evaluate(
    fixThrows,
    [1, 2, 3, 4, 5].map((game) => bytesOf(`${seed} white ${game}`)),
  );
  await look('waiting');

  const ticket = await joinMatch(server, white.id, { name: names[1], invite: white.invite });
  let games = 0;
  const sequenceFor = () =>
    randomSequence(
      bytesOf(`${seed} black ${++games}`).map((roll) => [1 + Math.floor(roll / 6), 1 + (roll % 6)]),
    );
  const black = await MatchClient.connect({ server, ...ticket, sequenceFor });
  try {
    const playing = autoplay(black, PLAYER, { offsetFor: () => 1 });
    // If the page gets stuck, that is the failure to report, and not the closing of its opponent.
    playing.catch(() => {});
    let taps = 0;
    for (let seq = 0; ; ) {
      const isWanted = (state) =>
        state.stage === 'setup' || state.stage === 'ended' || isToAct(state, 'white');
      const { state } = await black.until((view) => view.state.seq > seq && isWanted(view.state));
      seq = state.seq;
      if (state.stage === 'ended') break;
      if (state.stage === 'setup' && state.dice.archive) await look(state.game === 1 ? 'offsets' : 'between');
      if (state.stage === 'setup' || assistFor(state, 'white', DEFAULTS)) continue;
      for (const gesture of await gesturesOf(state, { mayBring: hand !== 'keyboard' })) {
        await look(typeof gesture === 'number' ? (gesture === 0 ? 'bear-off' : 'move') : gesture);
        await HANDS[hand](page, gesture);
        taps++;
      }
    }
    await playing;
    const mark = await page.waitForSelector('a.proof-mark');
    await look('result');
    const actions = storyOf(black.view.events).games.flatMap((game) => game.actions);
    return {
      taps,
      turns: actions.filter(({ type, seat }) => type === 'turn' && seat === 'white').length,
      ending: black.view.state.outcome.reason,
      verdict: await mark.evaluate(({ dataset }) => dataset.state),
      faults,
    };
  } finally {
    black.close();
  }
}
