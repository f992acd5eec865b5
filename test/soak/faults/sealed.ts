// What a kill must not do to the locked files and keys of sealed dice.

import type { MatchClient } from '../../../src/entry/client.js';
import { ONLINE_SCHEMES, type OnlineScheme } from '../../../src/game/dice/index.js';
import { SEATS } from '../../../src/game/rules/index.js';
import { getArchive } from '../../../src/sdk/api.js';
import { seatPlayers } from '../../support/players.js';
import type { Stage } from './stage.js';

const OTHERS = ONLINE_SCHEMES.filter((scheme) => scheme !== 'sealed');
const END_MS = 60_000;

let chosen = 0;

/** Two matches in three have the default. The count runs on from one scenario to the next, so that all get a turn. */
export function nextScheme(): OnlineScheme {
  return ++chosen % 3 ? 'sealed' : OTHERS[(chosen / 3) % OTHERS.length];
}

/** Of a match that has ended. Only its last keys may be missing, since its end waits just a moment for them. */
export async function troubleWithFiles(server: string, client: MatchClient): Promise<string[]> {
  const { state, events, archives, seat } = client.view;
  if (state.terms.dice !== 'sealed') return [];
  const trouble: string[] = [];
  for (const game of archives) {
    const keys = events.filter(
      (event) => event.type === 'key-given' && event.game === game && event.seat === seat,
    );
    if (keys.length > 1 || (keys.length === 0 && game < state.game))
      trouble.push(`${seat} has ${keys.length} keys of game ${game}`);
    if (!Buffer.from(await getArchive(server, state.terms.id, game)).equals(client.archive(game).bytes))
      trouble.push(`the archive of game ${game} has changed`);
  }
  // The server tries each key on the file that it has stored.
  if (client.receipt().commands.some(({ act, denied }) => act.type === 'key-given' && denied === 'for-good'))
    trouble.push(`a key of ${seat} was refused`);
  return trouble;
}

/** Brings a match to its wait for a key that never comes. Gives the check for after the kill. */
export async function leaveClosing(stage: Stage, servers: string[]): Promise<() => Promise<void>> {
  const { white, black } = await seatPlayers(servers[0], { dice: 'sealed' }, { white: { server: servers } });
  await white.until(({ state }) => state.binding);
  black.close();
  await white.send({ type: 'resign-match' });
  await white.until(({ state }) => state.keysOwed.length < SEATS.length);
  stage.require(white.view.state.stage === 'closing', 'The match did not wait for its last key');
  return async () => {
    const patience = setTimeout(() => white.close(), END_MS);
    await white.finished().finally(() => clearTimeout(patience));
    white.close();
    const ending = white.view.events
      .slice(-3)
      .map(({ type, seat, winner }) => `${type} ${seat ?? winner}`)
      .join(', ');
    stage.require(
      ending === 'match-decided black, key-given white, match-ended black',
      `A match that was killed while it waited for a key ended with ${ending}`,
    );
    for (const trouble of await troubleWithFiles(servers[0], white)) stage.require(false, trouble);
  };
}
