import { MatchClient, memoryStore } from '../../../../src/entry/client.js';
import { SEATS } from '../../../../src/game/rules/index.js';
import { TournamentClient } from '../../../../src/sdk/tournaments.js';
import { signUp } from '../../../integration/accounts/support.js';
import { fetchFile, randomHex, unpack } from '../../../integration/tournaments/support.js';
import { seededSequence } from '../../../support/simulation.js';

const LOADED = seededSequence(1, Array(400).fill([6, 6]));
const EVENINGS = [
  { format: 'knockout', players: 4, dice: 'live', replayed: 'R1-2' },
  { format: 'round-robin', players: 3, dice: 'sealed' },
  // A loaded sequence earns its match a warning.
  { format: 'swiss', players: 3, dice: 'classic', loaded: 'R1-1' },
];

async function playEvening(site, organiser, { players, replayed, loaded, ...terms }) {
  const desk = await TournamentClient.create(organiser, {
    name: 'Evening',
    variant: 'backgammon',
    lengths: [1],
    breakSeconds: 0,
    ...terms,
  });
  await desk.openCheckIn();
  const attends = [];
  for (const name of ['Ann', 'Boris', 'Вера', 'Dan'].slice(0, players)) {
    const [hall, token, randomness] = [
      new TournamentClient({ server: site.url }, desk.id),
      randomHex(),
      randomHex(),
    ];
    await hall.enter({ name, token });
    attends.push(() => hall.attend({ token, randomness }));
    await attends.at(-1)();
  }
  await desk.start();

  const receipts = [];
  for (let toReplay = replayed; ; ) {
    const fixture = (await desk.view()).fixtures.find(({ call, winner }) => call && winner === undefined);
    if (!fixture) break;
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
