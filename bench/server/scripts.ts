import { chainEndOf, fileKeyOf, type Opening } from '../../src/game/dice/index.js';
import { type SeatAct, seatActOf } from '../../src/game/match/index.js';
import type { MatchCommand } from '../../src/game/protocol/index.js';
import { lockSequence } from '../../src/game/record/locked-file.js';
import type { Seat } from '../../src/game/rules/index.js';
import { computerStrategy } from '../../src/sdk/computer.js';
import { Simulation, TIMING } from '../../test/support/simulation.js';

export interface Action {
  readonly seat: Seat;
  readonly game: number;
  readonly type: MatchCommand['type'];
  /** The frame, ready to send but for its link and its signature. */
  readonly json: string;
  /** What a signature covers. */
  readonly act: SeatAct | undefined;
  /** A chain names its match, so it alone is made at the time, from this. */
  readonly chain?: Opening | undefined;
  /** The place of the link that an opening gives. */
  readonly place?: number | undefined;
  /** The action completes a game's uploads, so both players now fetch its archive. */
  readonly sealsArchive: boolean;
}

/** A whole legal match on the default dice, played out beforehand so that the load generator need not think. */
export interface Script {
  readonly length: number;
  readonly actions: readonly Action[];
  readonly endReason: 'score' | 'resignation';
}

/** After `plays` plays, the player whose turn it is resigns the match. */
export async function makeScript(
  seed: number,
  length: number,
  plays = Number.POSITIVE_INFINITY,
): Promise<Script> {
  const match = new Simulation({ seed, length, dice: 'sealed', timing: { ...TIMING, startMs: 0 } });
  match.fileOf = async (game: number, seat: Seat) => {
    const { sequence, secret } = match.secretsOf(game).own[seat];
    return Buffer.from(await lockSequence(seat, sequence, fileKeyOf(secret)));
  };
  const actions: Action[] = [];
  const send = match.send.bind(match);
  match.send = async (seat: Seat, command: MatchCommand) => {
    const { game, seq, dice } = match.state;
    const { sequence, secret } = match.secretsOf(game).own[seat];
    const refusal = await send(seat, command);
    actions.push({
      seat,
      game,
      type: command.type,
      act: seatActOf(match.events[seq], 'sealed'),
      json: JSON.stringify({ id: String(actions.length), ...command }),
      chain: command.type === 'commit' ? { throws: sequence, next: chainEndOf(secret) } : undefined,
      place: 'next' in command ? match.scheme.player.shareNumber(dice, seat) : undefined,
      sealsArchive: match.events.at(-1).type === 'archive-sealed',
    });
    return refusal;
  };
  const strategy = computerStrategy('beginner');
  await match.playUntil(() => actions.filter(({ type }) => type === 'play').length >= plays, strategy);
  const isCutShort = match.state.stage === 'play';
  if (isCutShort) await match.must(match.state.table.turn, { type: 'resign-match' });
  await match.playOut(strategy);
  return { length, actions, endReason: isCutShort ? 'resignation' : 'score' };
}

/** Computer against computer, cube and all, so that games are as long as real ones. */
export async function makeScripts(count: number, length: number): Promise<Script[]> {
  return Promise.all(Array.from({ length: count }, (_, seed) => makeScript(seed, length)));
}
