import { MAX_OFFSET } from '../game/dice/index.js';
import { diceWait, type MatchState } from '../game/match/index.js';
import type { Seat } from '../game/rules/index.js';
import { FairgammonError } from './error.js';
import type { MatchClient } from './match-client.js';
import { commandFor, type Strategy } from './strategy.js';
import type { MatchView } from './view.js';

export interface AutoplayOptions {
  /** Default: a random one. */
  readonly offsetFor?: ((game: number) => number | undefined) | undefined;
}

/** Refusals that only say that the other side acted first. */
const OVERTAKEN = ['out-of-turn', 'not-now', 'offsets-changed', 'offsets-frozen', 'match-over'];

/** Plays a seat to the end of its match. */
export async function autoplay(
  client: MatchClient,
  strategy: Strategy,
  options: AutoplayOptions = {},
): Promise<MatchView> {
  const { seat } = client.view;
  if (!seat) throw new FairgammonError({ code: 'not-seated', message: 'A spectator cannot play.' });
  let pickedForGame = 0;

  const act = async (state: MatchState, seat: Seat): Promise<void> => {
    const wait = diceWait(state);
    if (wait?.offsets && pickedForGame !== state.game) {
      pickedForGame = state.game;
      await client.pickOffset(options.offsetFor?.(state.game) ?? 1 + Math.floor(Math.random() * MAX_OFFSET));
    } else if (wait?.offsets && wait.from.includes(seat)) {
      await client.ready();
    } else if (!wait && state.stage === 'play') {
      const command = await commandFor(state.table, seat, strategy);
      if (command && client.view.state.seq === state.seq) await client.send(command);
    }
  };

  while (client.view.state.stage !== 'ended') {
    const { state } = client.view;
    try {
      await act(state, seat);
    } catch (error) {
      if (!(error instanceof FairgammonError && OVERTAKEN.includes(error.code))) throw error;
    }
    const { problem } = await client.until((view) => view.state.seq > state.seq || view.problem !== null);
    if (problem) throw problem;
  }
  return client.finished();
}
