import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { metric } from '../../support/processes.js';
import type { Round, RoundResult } from './rogue.js';
import type { Scenario } from './stage.js';

const ROUND: Round = { messages: 500, ms: 2500 };
const MAX_LATENCY_RATIO = 2;
const MAX_GROWTH_MB = 100;

function p99(samples: readonly number[]): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * 0.99) - 1];
}

/** Calm and hostile rounds take turns, so that whatever else the machine does falls on both alike. */
export const hostileClients: Scenario = async (stage, isFull) => {
  const { url } = await stage.server();
  const crowd = await stage.crowd(isFull ? 50 : 6, isFull ? 600 : 100);
  const rogue = fork(new URL('rogue.ts', import.meta.url), [url]);
  const gone = new AbortController();
  rogue.on('exit', () => gone.abort());
  const answer = async () => (await once(rogue, 'message', { signal: gone.signal }))[0];
  const memoryMb = async () => (await metric(url, 'process_resident_memory_bytes')) / 2 ** 20;

  const rounds = isFull ? 20 : 2;
  const calm: number[] = [];
  const hostile: number[] = [];
  const memory: number[] = [];
  let result: RoundResult = { refused: 0, oversizeClosed: 0, floodsCut: 0 };
  try {
    await answer();
    // A server that is still compiling its hot paths would flatter the baseline.
    if (isFull) await sleep(20_000);
    for (let round = 0; round < rounds; round++) {
      crowd.onAnswer = (ms) => calm.push(ms);
      await sleep(ROUND.ms);
      memory.push(await memoryMb());
      crowd.onAnswer = (ms) => hostile.push(ms);
      rogue.send(ROUND);
      result = await answer();
      memory.push(await memoryMb());
    }
  } finally {
    crowd.onAnswer = () => {};
    rogue.kill();
  }

  const messages = rounds * ROUND.messages;
  const ratio = p99(hostile) / p99(calm);
  const growthMb = Math.max(...memory) - memory[0];
  const internal = await metric(url, 'fairgammon_refusals_total{code="internal"}');
  stage.require(result.refused === messages, `${result.refused} of ${messages} bad messages were refused`);
  stage.require(internal === 0, `${internal} messages caused an internal error`);
  stage.require(result.oversizeClosed === rounds, 'A 10 MB frame did not close its socket');
  stage.require(result.floodsCut === rounds, 'A flood was not cut off');
  stage.require(growthMb <= MAX_GROWTH_MB, `Memory grew by ${growthMb.toFixed(0)} MB`);
  // A short run has too few samples for a 99th percentile: it shows the ratio, and only a full run judges it.
  if (isFull) stage.require(ratio <= MAX_LATENCY_RATIO, `The p99 latency rose ${ratio.toFixed(2)} times`);
  return {
    messages,
    ...result,
    memoryMb: memory[0],
    growthMb,
    calmSamples: calm.length,
    hostileSamples: hostile.length,
    calmP99Ms: p99(calm),
    hostileP99Ms: p99(hostile),
    ratio,
    ...(await crowd.finish()),
  };
};
