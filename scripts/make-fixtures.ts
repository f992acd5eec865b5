// Writes what this version stores into a new folder of test/fixtures, for test/operations/compatibility.test.ts.
// Usage, after a build: npx tsx scripts/make-fixtures.ts test/fixtures/v5
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { brotliCompressSync, constants } from 'node:zlib';
import { readMatch } from '../src/engine/review/read/read-match.js';
import { autoplay, MatchClient } from '../src/entry/client.js';
import { storyOf } from '../src/formats/story.js';
import { ONLINE_SCHEMES } from '../src/game/dice/index.js';
import { actorOf } from '../src/game/match/index.js';
import { bySeat } from '../src/game/rules/index.js';
import { callDraw, revealOf, sendCommand, startMatch } from '../src/offline/index.js';
import { fileStore } from '../src/sdk/file-store.js';
import { commandFor } from '../src/sdk/strategy.js';
import { TournamentClient } from '../src/sdk/tournaments.js';
import { beat, signUp } from '../test/integration/accounts/support.js';
import { DAY_MS, draw, foundClub } from '../test/integration/clubs/support.js';
import { entryOf } from '../test/integration/progress/support.js';
import { SHORT_MATCH } from '../test/integration/review/support.js';
import { fetchFile, randomHex } from '../test/integration/tournaments/support.js';
import { filesOf } from '../test/support/evidence.js';
import { playOut, seatPlayers, startGame } from '../test/support/players.js';
import { runCli, ServerProcess } from '../test/support/processes.js';
import { randomStrategy } from '../test/support/simulation.js';

const [, , target] = process.argv;
if (!target) throw new Error('Name a new folder, such as test/fixtures/v5.');
// Fails if the folder is there: fixtures are never made again.
mkdirSync(target);

function save(path: string, content: string | Uint8Array): void {
  mkdirSync(resolve(target, path, '..'), { recursive: true });
  writeFileSync(resolve(target, path), content);
}

async function saveFinished(url: string, variant: string, dice: string): Promise<void> {
  const players = await seatPlayers(url, { variant, dice });
  await playOut(players, 1, { doubles: 0.01 });
  for (const { name, bytes } of await filesOf(url, players.white, players.black)) {
    save(`matches/${variant}-${dice}/${name}`, bytes);
  }
  players.close();
}

async function saveRunning(url: string): Promise<void> {
  const stores = bySeat((seat) => ({ store: fileStore(resolve(target, 'running', seat)) }));
  const players = await seatPlayers(url, { dice: 'mixed', clock: 'relaxed' }, stores);
  await startGame(players);
  await players.white.chat('Back in a few years.');
  save('running/tickets.json', JSON.stringify(players.tickets, null, 2));
  players.close();
}

/** A club with a league that has begun, and a member's data with a kept match in it. */
async function saveSeason(url: string, owner, member): Promise<{ path: string; league: string }> {
  const club = await foundClub(owner, [member]);
  const league = await club.hold({ format: 'league', league: { endsAt: Date.now() + 90 * DAY_MS } });
  await draw(owner, league, [owner, member, await signUp(url, 'Vera')]);
  const entries = [entryOf(readMatch(SHORT_MATCH))];
  await member.ask('POST /me/progress', { member: member.me.number, cursor: null, entries });
  save('club/member.json', await (await member.send('GET /me/data')).text());
  return { path: club.path, league };
}

/** Two members with a rated match, a finished tournament, and one that waits for its draw. */
async function saveClub(url: string): Promise<void> {
  const [ann, bob] = [await signUp(url, 'Ann'), await signUp(url, 'Борис')];
  await beat(ann, bob);
  const access = { server: url, memberToken: (await ann.program()).token };
  const tokens = [randomHex(), randomHex(), randomHex()];
  const gather = async (name: string): Promise<[TournamentClient, TournamentClient]> => {
    const desk = await TournamentClient.create(access, {
      name,
      format: 'knockout',
      variant: 'backgammon',
      lengths: [1],
      breakSeconds: 0,
    });
    const hall = new TournamentClient({ server: url }, desk.id);
    await desk.openCheckIn();
    for (const [index, token] of tokens.entries()) {
      await hall.enter({ name: `Bot ${index + 1}`, token, bot: true });
      await hall.attend({ token, randomness: randomHex() });
    }
    return [desk, hall];
  };
  const [[desk, hall], [waiting]] = [await gather('Finished'), await gather('Waiting')];
  await desk.start();
  const compete = async (token: string): Promise<void> => {
    for (
      let answer = await hall.attend({ token });
      answer.stage !== 'finished';
      answer = await sleep(500).then(() => hall.attend({ token }))
    ) {
      if (!answer.next?.match) continue;
      const client = await MatchClient.connect({
        server: url,
        id: answer.next.match,
        token: answer.next.token,
      });
      await autoplay(client, randomStrategy(1)).finally(() => client.close());
    }
  };
  await Promise.all(tokens.map(compete));
  save('club/evidence.zip', await fetchFile(url, desk.id, 'evidence.zip'));
  const season = await saveSeason(url, ann, bob);
  const club = { memberToken: access.memberToken, waiting: waiting.id, matches: 3, season };
  save('club/club.json', JSON.stringify(club, null, 2));
}

async function saveJournal(): Promise<void> {
  const strategy = randomStrategy(1);
  const settings = { variant: 'backgammon', length: 1, cube: false, level: 'beginner' } as const;
  let match = await callDraw(await startMatch(settings), 'lucky');
  for (let seat = actorOf(match.state.table); seat && match.state.stage !== 'ended'; ) {
    const command = await commandFor(match.state.table, seat, strategy);
    if (!command) throw new Error('The offline game is stuck.');
    match = await sendCommand(match, seat, command);
    seat = actorOf(match.state.table);
  }
  const journal = revealOf(match, storyOf(match.events).games[0])?.journal;
  if (!journal) throw new Error('The offline game has no journal.');
  save('journal.txt', journal);
}

/** The cluster holds three nearly equal databases, which only a wide window sees. */
function pack(home: string): Buffer {
  const flags = ['--sort=name', '--owner=0', '--group=0', '--numeric-owner'];
  const tar = execFileSync('tar', ['-c', ...flags, 'data'], { cwd: home, maxBuffer: 2 ** 28 });
  return brotliCompressSync(tar, {
    params: { [constants.BROTLI_PARAM_LGWIN]: 24, [constants.BROTLI_PARAM_QUALITY]: 10 },
  });
}

const home = mkdtempSync(join(tmpdir(), 'fairgammon-fixtures-'));
const server = await ServerProcess.start(home, {
  ORGANISERS: 'members',
  ADMIN_TOKENS: `nobody:${crypto.randomUUID()}`,
});
for (const dice of ONLINE_SCHEMES) await saveFinished(server.url, 'backgammon', dice);
await saveFinished(server.url, 'long-nardy', 'classic');
await saveClub(server.url);
await saveRunning(server.url);
await server.kill('SIGTERM');
const { status, stderr } = await runCli(home, ['backup', resolve(target, 'backup.gz')]);
if (status !== 0) throw new Error(stderr);
save('data.tar.br', pack(home));
await saveJournal();
rmSync(home, { recursive: true });
