// Two programs play on the embedded database, alone and while a member sends matches as fast as is allowed.
import { setTimeout as sleep } from 'node:timers/promises';
import { bytesOf, type Entry, PROGRESS_LIMITS } from '../../src/api/progress.js';
import { autoplay, createMatch, joinMatch, MatchClient, memoryStore } from '../../src/entry/client.js';
import { newMember, SETTINGS } from '../../test/integration/accounts/support.js';
import { entryOf, playedMatch } from '../../test/integration/progress/support.js';
import { startTestServer } from '../../test/support/server.js';
import { randomStrategy } from '../../test/support/simulation.js';

async function meanMove(server: string): Promise<number> {
  const host = await createMatch(server, { name: 'Ann', variant: 'backgammon', length: 1 });
  const guest = await joinMatch(server, host.id, { name: 'Bob', invite: host.invite });
  const times: number[] = [];
  const play = async (ticket: typeof guest, seed: number): Promise<void> => {
    const client = await MatchClient.connect({ server, ...ticket, store: memoryStore() });
    const send = client.send.bind(client);
    client.send = async (command) => {
      const start = performance.now();
      const answer = await send(command);
      if (command.type === 'play') times.push(performance.now() - start);
      return answer;
    };
    await autoplay(client, randomStrategy(seed));
    client.close();
  };
  await Promise.all([host, guest].map(play));
  return times.reduce((sum, ms) => sum + ms) / times.length;
}

async function upload(
  member: Awaited<ReturnType<typeof newMember>>,
  entry: Entry,
  signal: AbortSignal,
): Promise<void> {
  const length = Math.min(Math.ceil(PROGRESS_LIMITS.pageBytes / bytesOf(entry)), PROGRESS_LIMITS.pageEntries);
  for (let [cursor, ids] = [null, 0]; !signal.aborted; ) {
    const entries = Array.from({ length }, () => ({ ...entry, id: String(++ids).padStart(24, '0') }));
    const sending = member.ask('POST /me/progress', { member: member.me.number, cursor, entries });
    [{ cursor }] = await Promise.all([sending, sleep(60_000 / PROGRESS_LIMITS.requestsPerMinute)]);
  }
}

export async function measureServer(rounds: number): Promise<Record<string, number[]>> {
  const server = await startTestServer(SETTINGS);
  const entry = entryOf(await playedMatch(1, { length: 3 }));
  const times = { alone: [] as number[], 'beside an upload': [] as number[] };
  try {
    await meanMove(server.url);
    for (let round = 0; round < rounds; round++) {
      times.alone.push(await meanMove(server.url));
      const end = new AbortController();
      const uploading = upload(await newMember(server.url), entry, end.signal);
      times['beside an upload'].push(await meanMove(server.url));
      end.abort();
      await uploading;
    }
  } finally {
    await server.close();
  }
  return times;
}
