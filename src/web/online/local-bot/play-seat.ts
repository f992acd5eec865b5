import { autoplay } from '../../../sdk/autoplay.js';
import { MatchClient } from '../../../sdk/match-client.js';
import type { Strategy } from '../../../sdk/strategy.js';
import { pause, startComputer } from '../../computer/computer.js';
import { SERVER } from '../links.js';
import { watchLink } from '../watch-link.js';

function atHumanPace(computer: Strategy): Strategy {
  return {
    ...computer,
    async choosePlay(situation, roll) {
      const [steps] = await Promise.all([computer.choosePlay(situation, roll), pause()]);
      return steps;
    },
  };
}

/** Plays the bot's seat as any client of the SDK would, with its own secrets and receipt. It always wants a rematch. */
export async function playSeat(id: string, token: string, signal: AbortSignal): Promise<void> {
  const computer = startComputer('expert', signal);
  const client = await MatchClient.connect({ server: SERVER, id, token, signal });
  watchLink(client, signal);
  await autoplay(client, atHumanPace(computer));
  await client.offerRematch();
}
