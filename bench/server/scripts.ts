import { computerStrategy } from '../../src/client/computer.js';
import { type SeatAct, seatActOf } from '../../src/match/index.js';
import type { MatchCommand } from '../../src/protocol/index.js';
import type { Seat } from '../../src/rules/index.js';
import { Simulation, TIMING } from '../../test/support/simulation.js';

export interface Action {
  readonly seat: Seat;
  readonly game: number;
  readonly type: MatchCommand['type'];
  /** The frame, ready to send. */
  readonly json: string;
  /** What a signature covers. */
  readonly act: SeatAct | undefined;
  /** A commitment names its match, so it alone is made at the time, from this. */
  readonly sequence?: string;
  /** The action completes a game's uploads, so both players now fetch its archive. */
  readonly sealsArchive: boolean;
}

/** A whole legal match under `mixed`, played out beforehand so that the load generator need not think. */
export interface Script {
  readonly length: number;
  readonly actions: readonly Action[];
}

export async function makeScript(seed: number, length: number): Promise<Script> {
  const match = new Simulation({ seed, length, dice: 'mixed', timing: { ...TIMING, startMs: 0 } });
  const actions: Action[] = [];
  const send = match.send.bind(match);
  match.send = async (seat: Seat, command: MatchCommand) => {
    const { game, seq } = match.state;
    const sequence: string = match.secretsOf(game).sequences[seat];
    const refusal = await send(seat, command);
    actions.push({
      seat,
      game,
      type: command.type,
      act: seatActOf(match.events[seq], 'mixed'),
      json: JSON.stringify({
        id: String(actions.length),
        ...command,
        ...(command.type === 'upload' && { sequence }),
      }),
      sequence: command.type === 'commit' ? sequence : undefined,
      sealsArchive: match.events.at(-1).type === 'archive-sealed',
    });
    return refusal;
  };
  await match.playOut(computerStrategy('beginner'));
  return { length, actions };
}

/** Computer against computer, cube and all, so that games are as long as real ones. */
export async function makeScripts(count: number, length: number): Promise<Script[]> {
  return Promise.all(Array.from({ length: count }, (_, seed) => makeScript(seed, length)));
}
