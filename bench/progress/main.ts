// npm run bench:progress -- [ROUNDS]: what reviews in the background, and a member's upload, cost a game in play.
import { median } from '../server/load.js';
import { measureDevice } from './device.js';
import { measureServer } from './server.js';

const ROUNDS = Number(process.argv[2] ?? 5);

function report(title: string, times: Record<string, number[]>): void {
  const base = median(Object.values(times)[0] ?? []);
  console.log(title);
  for (const [name, all] of Object.entries(times)) {
    const [usual, least, most] = [median(all), Math.min(...all), Math.max(...all)].map((ms) => ms.toFixed(1));
    console.log(`  ${name}: ${usual} ms (${least} to ${most}), ratio ${(median(all) / base).toFixed(2)}`);
  }
}

const { times, reviewing } = await measureDevice(ROUNDS);
report('The same turns against the computer', times);
for (const [name, shares] of Object.entries(reviewing))
  console.log(`  ${name}: a review ran for ${(100 * median(shares)).toFixed(0)}% of the game`);
report('A move, from sending until it is confirmed', await measureServer(ROUNDS));
// The test server's database stays booted for a next user.
process.exit();
