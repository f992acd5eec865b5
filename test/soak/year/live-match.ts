// A match on `live` dice cannot be scripted, because its throws depend on its id. So these two players follow the events.
import { once } from 'node:events';
import { signerFor } from '../../../bench/server/drivers/signer.js';
import { connect, frameWhere, roomOn } from '../../../bench/server/drivers/wire.js';
import { actOf, evolve, initialState, seatActOf } from '../../../src/game/match/index.js';
import { type BySeat, bySeat, SEATS } from '../../../src/game/rules/index.js';
import { randomStrategy, Simulation } from '../../support/simulation.js';

/** Plays at random, resigns after so many plays, and gives the time that each play took to reach the opponent. */
export async function playLive(
  port: number,
  id: string,
  tokens: BySeat<string>,
  plays: number,
): Promise<number[]> {
  const match = new Simulation({ seed: id, dice: 'live', sequences: () => ({}) });
  let seen = { seq: 0 };
  const follow = (data: Buffer): boolean => {
    const { type, events = [] } = JSON.parse(String(data));
    if (type === 'refused') throw new Error(String(data));
    for (const event of events.filter(({ seq }) => seq > seen.seq)) {
      match.state = event.seq === 1 ? initialState(event) : evolve(match.state, event);
      seen = event;
    }
    return events.length > 0;
  };
  const sockets = bySeat(() => connect(port, `/api/v1/matches/${id}/socket`));
  await Promise.all(
    SEATS.map(async (seat) => {
      await once(sockets[seat], 'open');
      sockets[seat].send(JSON.stringify({ type: 'hello', token: tokens[seat] }));
      await frameWhere(sockets[seat], follow);
    }),
  );

  const signers = bySeat(() => signerFor(id));
  const encode = ({ seat, command }, index: number): string => {
    const act = seatActOf(actOf(match.state, seat, command), 'live');
    return JSON.stringify({ id: String(index), ...command, ...(act && signers[seat](act, seen)) });
  };
  const room = roomOn(sockets, encode, follow);
  const latencies: number[] = [];
  match.send = async (seat, command) => {
    const arrived = room.play({ seat, command });
    const sentAt = performance.now();
    await arrived;
    if (command.type === 'play') latencies.push(performance.now() - sentAt);
  };
  await match.playUntil(() => latencies.length >= plays, randomStrategy(id, { doubles: 0 }));
  if (match.state.stage === 'play') await match.must(match.state.table.turn, { type: 'resign-match' });
  if (!match.state.result?.winner) throw new Error(`Match ${id} has no winner.`);
  room.close();
  return latencies;
}
