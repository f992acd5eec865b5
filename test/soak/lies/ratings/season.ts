import { memoryStore } from '../../../../src/entry/client.js';
import { getArchive, getInclusion, getMatchFile, getPublicKeys } from '../../../../src/sdk/api.js';
import { admin, meet, signUp } from '../../../integration/accounts/support.js';
import { leafOf } from '../site/forger.js';
import { sealedIn } from './stand-in.js';

/** White, black and the loser. Long matches settle a rating soon, so that there is a leaderboard. */
const MATCHES = [
  [0, 1, 'black'],
  [1, 2, 'black'],
  [2, 0, 'white'],
  [0, 1, 'white', { rated: false }],
  [1, 0, 'white', { variant: 'long-nardy' }],
  [0, 2, 'black'],
  [2, 1, 'black'],
  [1, 0, 'white'],
  [2, 0, 'black'],
];

/** Honest rated play on a site whose log is still empty: all that the site answers, and each member's receipts. */
export async function playSeason(site) {
  const members = [
    await signUp(site.url, 'Ann'),
    await signUp(site.url, 'Boris'),
    await signUp(site.url, 'Cid'),
  ];
  const players = members.map(({ me }) => ({ member: me.number, receipts: [] }));
  const [records, archives] = [{}, {}];
  for (const [index, [white, black, loser, terms]] of MATCHES.entries()) {
    // Each seat reads the options once, and so gets a store of its own.
    const options = {
      get store() {
        return memoryStore();
      },
    };
    const table = await meet(members[white], members[black], { length: 25, ...terms }, options);
    const receipts = await site.resign(table, loser, index > 0);
    const inclusion = await getInclusion(site.url, table.id);
    for (const player of [white, black]) players[player].receipts.push({ ...receipts.shift(), inclusion });
    records[table.id] = JSON.parse(await getMatchFile(site.url, table.id, 'record'));
    const sealed = sealedIn(records[table.id]);
    if (sealed) archives[sealed.sha256] = await getArchive(site.url, table.id, 1);
    if (index === 2)
      await admin(site.url)('POST /ratings/corrections', {
        member: players[1].member,
        variant: 'backgammon',
        points: -20,
        reason: 'arranged',
      });
  }
  const { entries } = await members[0].ask('GET /ratings/entries');
  return {
    players,
    story: { entries, records, archives, leaves: Object.values(records).map(leafOf) },
    keys: await getPublicKeys(site.url),
  };
}
