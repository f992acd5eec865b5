import { MatchClient, memoryStore } from '../../../../src/entry/client.js';
import { SEATS } from '../../../../src/game/rules/index.js';
import { TournamentClient } from '../../../../src/sdk/tournaments.js';
import { signUp } from '../../../integration/accounts/support.js';
import { fetchFile, randomHex, unpack } from '../../../integration/tournaments/support.js';
import { seededSequence } from '../../../support/simulation.js';

const LOADED = seededSequence(1, Array(400).fill([6, 6]));
const EVENINGS = [
  { format: 'knockout', players: 4, dice: 'live', replayed: 'R1-2', seeds: [3, 1] },
  { format: 'round-robin', players: 3, dice: 'sealed' },
  // A loaded sequence earns its match a warning.
  { format: 'swiss', players: 3, dice: 'classic', loaded: 'R1-1' },
  { format: 'league', players: 5, dice: 'live', seeds: [2, 4, 1] },
];
const DAY_MS = 86_400_000;

/** Gives each match that it has had called. Others lapse, both before the last call and after it. */
async function* leagueMatches(site, desk, tokens) {
  const hall = new TournamentClient({ server: site.url }, desk.id);
  const move = (fixture, seat, made) => hall.arrange(fixture.id, made, tokens[fixture[seat] - 1]);
  const { fixtures } = await desk.view();
  await move(fixtures.at(-1), 'black', { type: 'proposed', times: [site.clock.now() + 1.5 * DAY_MS] });
  for (const fixture of fixtures.slice(0, 2)) {
    if (fixture !== fixtures[0])
      await desk.act({ type: 'prolonged', until: site.clock.now() + DAY_MS, reason: 'snow' });
    for (const seat of SEATS) await move(fixture, seat, { type: 'offered' });
    yield fixture;
    site.clock.skip(2 * DAY_MS);
    await site.settle();
  }
}

async function* calledMatches(desk) {
  for (;;) {
    const fixture = (await desk.view()).fixtures.find(({ call, winner }) => call && winner === undefined);
    if (!fixture) return;
    yield fixture;
  }
}

async function playEvening(site, organiser, { players, replayed, loaded, seeds = [], ...terms }) {
  const league =
    terms.format === 'league'
      ? { endsAt: site.clock.now() + 2 * DAY_MS, divisions: 2, unplayed: 'tried-wins' }
      : undefined;
  const desk = await TournamentClient.create(organiser, {
    name: 'Evening',
    variant: 'backgammon',
    lengths: [1],
    breakSeconds: 0,
    league,
    ...terms,
  });
  const [attends, tokens] = [[], []];
  for (const name of ['Ann', 'Boris', 'Вера', 'Dan', 'Eva'].slice(0, players)) {
    const [hall, token, randomness] = [
      new TournamentClient({ server: site.url }, desk.id),
      randomHex(),
      randomHex(),
    ];
    await hall.enter({ name, token });
    attends.push(() => hall.attend({ token, randomness }));
    tokens.push(token);
  }
  await desk.seed(seeds);
  await desk.openCheckIn();
  for (const attend of attends) await attend();
  await desk.start();

  const receipts = [];
  let toReplay = replayed;
  for await (const fixture of league ? leagueMatches(site, desk, tokens) : calledMatches(desk)) {
    await attends[fixture.black - 1]();
    const table = {};
    for (const seat of SEATS) {
      const { match: id, token, agreed } = (await attends[fixture[seat] - 1]()).next;
      const sequenceFor = fixture.id === loaded && seat === 'white' ? () => LOADED : undefined;
      table[seat] = await MatchClient.connect({
        server: site.url,
        id,
        token,
        agreed,
        sequenceFor,
        store: memoryStore(),
      });
    }
    receipts.push(await site.resign(table, SEATS[receipts.length % 2]));
    if (fixture.id !== toReplay) continue;
    await desk.act({ type: 'replayed', fixture: fixture.id, reason: 'wrong seat' });
    toReplay = undefined;
  }
  const unpacked = Object.entries(await unpack(await fetchFile(site.url, desk.id, 'evidence.zip')));
  const files = unpacked.map(([path, bytes]) => ({
    path,
    content: path.endsWith('.json') ? JSON.parse(bytes) : bytes,
  }));
  return { id: desk.id, files, receipts, hasWarning: loaded !== undefined };
}

/** One honest tournament of each format: its download, and both receipts of each match. */
export async function playEvenings(site) {
  const { token } = await (await signUp(site.url, 'Olga')).program();
  const evenings = [];
  for (const plan of EVENINGS)
    evenings.push(await playEvening(site, { server: site.url, memberToken: token }, plan));
  return evenings;
}
