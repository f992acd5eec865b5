// The process of a `MovedNode`. It is plain JavaScript, because a loader would double the time that it takes to start.
import { require } from 'tsx/cjs/api';
import { startThrowawayServer } from '../../dist/cli/throwaway.js';

const { ManualClock } = require('./clock.ts', import.meta.url);
const clock = new ManualClock();
clock.skip(Number(process.argv[2]) - clock.now());
const { url, context } = await startThrowawayServer(process.env, { clock });
const { news, followers, jobs } = context;
const publish = news.publish.bind(news);

process.on('disconnect', () => process.exit());
process.on('message', async ({ skipTo = clock.now(), liveMs = 0, dieInStep }) => {
  if (dieInStep)
    news.publish = (subjects, transaction) =>
      subjects.includes('tournaments')
        ? process.kill(process.pid, 'SIGKILL')
        : publish(subjects, transaction);
  clock.skip(skipTo - clock.now());
  if (liveMs) await clock.advance(liveMs);
  await followers.idle();
  await jobs.idle();
  process.send('done');
});
process.send(url);
