// How long a player waits, on a slow phone with a slow link. docs/performance.md has the method.
import { Command } from 'commander';
import { startThrowawayServer } from '../../src/cli/throwaway.js';
import { median } from '../server/load.js';
import { type Front, startCaddy } from './caddy.js';
import { describePhone, startPhone } from './phone.js';
import { slowLink } from './slow-link.js';
import { type VisitOptions, visit, WAITS, type Waits } from './visit.js';

const options = new Command('npm run bench:pace --')
  .option('--matches <count>', 'each in a new profile', Number, 3)
  .option('--length <points>', 'of a match', Number, 1)
  .option('--plain', "the server's own HTTP/1.1, with no Caddy before it")
  .option('--no-play', 'stops at the board')
  .option('--waterfall', 'lists the requests of each wait')
  .parse()
  .opts<VisitOptions & { matches: number; plain?: boolean }>();

const started: { close(): unknown }[] = [];
function closeLater<Part extends { close(): unknown }>(part: Part): Part {
  started.unshift(part);
  return part;
}

try {
  const server = closeLater(await startThrowawayServer({ TRUST_PROXY: 'loopback' }));
  const front: Front = options.plain ? server : closeLater(await startCaddy(server.url));
  const hostLink = closeLater(await slowLink(server.url));
  const phone = closeLater(await startPhone(front));
  console.log(await describePhone(phone));

  const visits: Waits[] = [];
  while (visits.length < options.matches) visits.push(await visit(phone, hostLink, options));
  for (const [wait, label] of Object.entries(WAITS)) {
    const times = visits.flatMap((waits) => waits[wait as keyof Waits]);
    if (times.length === 0) continue;
    const [usual, least, most] = [median(times), Math.min(...times), Math.max(...times)].map(Math.round);
    console.log(`${label}: a median of ${usual} ms (${times.length} times, ${least} to ${most} ms)`);
  }
} finally {
  for (const part of started) await part.close();
}
