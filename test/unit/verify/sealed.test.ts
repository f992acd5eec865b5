import { expect, test } from 'vitest';
import { readMatch } from '../../../src/engine/review/index.js';
import { makeSequenceLine, sha256Hex } from '../../../src/game/dice/index.js';
import { lockSequence } from '../../../src/game/record/locked-file.js';
import { lockFiles } from '../../../src/server/play/files/archive.js';
import { entriesOf, extract } from '../../../src/verify/input/archive.js';
import {
  answerTo,
  chain,
  MatchFiles,
  recordOf,
  TWO_SHORT_GAMES,
  verifyFiles,
  zipName,
} from '../../support/match-files.js';
import { PASSWORD, seededSequence } from '../../support/simulation.js';

const play = (options) => MatchFiles.play({ dice: 'sealed', ...TWO_SHORT_GAMES, ...options });
const match = await play();
const another = await play({ seed: 2 });
const record = { 'match.json': match.record };
const [whiteZip, blackZip] = await Promise.all(
  (await entriesOf(match.archives[zipName(1)], 2)).map((entry) => extract(entry, { password: PASSWORD })),
);
const inner = { 'white.zip': whiteZip, 'black.zip': blackZip };
const foreign = await lockSequence('white', seededSequence(9), 'f'.repeat(32));

const withLog = (change) => ({ ...match.plain, 'match.log': change(match.log) });
const changeDie = (log) => log.replace(/^(2\. \w+ )(\d)/m, (_, start, die) => start + ((die % 6) + 1));
const changeKey = (log) =>
  log.replace(/^(key white )(.)/m, (_, start, digit) => start + (digit === '0' ? 1 : 0));
const ofFiles = (warnings) => warnings.filter(({ code }) => code !== 'nobody-signed');
const statusOf = ({ claims }, claim) => claims.find(({ code }) => code === claim).status;

function recordWith(type, change) {
  const { seq } = match.find(type, 3);
  const events = match.events.map((event) => (event.seq === seq ? { ...event, ...change(event) } : event));
  return { 'match.json': recordOf(chain(events)) };
}

// biome-ignore format: a table
test.for([
  ['the record alone', record, 'consistent'],
  ['a receipt alone', { 'receipt.json': match.receipt('black') }, 'proved'],
  ['a receipt that has lost its secret', { 'receipt.json': JSON.stringify(match.receipt('black')).replaceAll('"secret"', '"x"') }, 'consistent'],
  ['a record with another throw', recordWith('thrown', ({ dice }) => ({ dice: [(dice[0] % 6) + 1, 1] })), 'wrong-throw'],
  ['a record with another opening', recordWith('revealed', ({ throws }) => ({ throws: throws === '1:1' ? '2:2' : '1:1' })), 'wrong-commitment'],
  ['a record with another link', recordWith('revealed', () => ({ next: sha256Hex('') })), 'wrong-commitment'],
  ['log, archives and password', match.plain, 'consistent'],
  ['the same, renamed', { ...match.plain, [zipName(1)]: undefined, [zipName(2)]: undefined, 'b.zip': match.archives[zipName(1)], 'a.zip': match.archives[zipName(2)] }, 'consistent'],
  ['a folder in which they were unpacked', { ...match.all, ...inner, 'white.txt': makeSequenceLine('white', match.simulation.secretsOf(1).sequences.white) }, 'proved'],
  ['a log and the sequences as texts', { 'match.log': match.log, 'a.txt': match.raw(2), 'b.txt': match.raw(1) }, 'consistent'],
  ['a record and the sequences as texts', { ...record, 'a.txt': match.raw(2) }, 'consistent'],
  ['a record and a text of another match', { ...record, 'a.txt': another.raw(1) }, 'foreign-shots'],
  ['a log with another die', withLog(changeDie), 'wrong-throw'],
  ['a log with another die and no keys', withLog((log) => changeDie(log).replace(/^key .*\n/gm, '')), 'incomplete'],
  ['a log with a mistyped key', withLog(changeKey), 'wrong-key'],
  ['the same beside the record', { ...withLog(changeKey), ...record }, 'incomplete'],
  ['a log that has lost a key, beside the record', { ...withLog((log) => log.replace(/^key white.*\n/m, '')), ...record }, 'incomplete'],
  ['a log that leaves out a game', withLog((log) => log.slice(0, log.indexOf('\n[Game 2')).replace('Games "2"', 'Games "1"').replace(/\[Result .*/, '[Result "0-1, black wins, timeout"]')), 'wrong-archive'],
  ['a log without its password', { ...match.plain, 'password.txt': undefined }, 'missing-password'],
  ['a log with another password', { ...match.plain, 'password.txt': 'sesame' }, 'wrong-password'],
  ['a log without an archive', { ...match.plain, [zipName(2)]: undefined }, 'missing-archive'],
  ['an archive that is cut short', { ...match.all, [zipName(1)]: match.archives[zipName(1)].slice(0, 5000) }, 'malformed'],
  ['an archive that was packed again', { ...match.all, [zipName(1)]: await lockFiles(inner, PASSWORD) }, 'repacked-archive'],
  ['an archive with another file', { ...match.all, [zipName(1)]: await lockFiles({ ...inner, 'white.zip': foreign }, PASSWORD) }, 'wrong-archive'],
])('%s', async ([, files, answer]) => {
  expect(await answerTo(files)).toBe(answer);
});

test('the record alone checks every throw, and shows where each came from', async () => {
  const { games, warnings } = await verifyFiles(record);
  expect(ofFiles(warnings)).toEqual([]);
  for (const game of games) {
    expect(statusOf(game, 'throws')).toBe('holds');
    expect(match.raw(game.game)).toContain(`(black):\t${game.sequences.black} `);
  }
  expect((await verifyFiles(match.all)).games[0].sequences).toEqual(match.simulation.secretsOf(1).sequences);
});

test.for([
  ["another file in a player's name", (files) => ({ ...files, 'white.zip': foreign }), 'wrong-archive'],
  ['a third file', (files) => ({ ...files, 'run.exe': foreign }), 'unsafe-archive'],
])('a server that announces an archive with %s has signed its lie', async ([, packs, code]) => {
  const { failure } = await verifyFiles((await play({ packs })).receipts);
  expect(failure).toMatchObject({ code, game: 1, signed: true });
});

test('a false file whose key the server took is a warning that names its player', async () => {
  const locks = (seat, sequence, key) =>
    lockSequence(seat, seat === 'white' ? seededSequence(9) : sequence, key);
  const { verdict, warnings } = await verifyFiles({
    'receipt.json': (await play({ locks })).receipt('black'),
  });
  expect(verdict).toBe('proved');
  expect(ofFiles(warnings)).toMatchObject(
    [1, 2].map((game) => ({ code: 'false-file', values: { game, seat: 'white' } })),
  );
});

test('the archive of a game with no key at all may be renamed too', async () => {
  const { plain, archives } = await play({
    script(simulation) {
      simulation.withholds = ({ game }) => game === 1;
      return TWO_SHORT_GAMES.script(simulation);
    },
  });
  expect(await answerTo({ ...plain, [zipName(1)]: undefined, 'dice.zip': archives[zipName(1)] })).toBe(
    'consistent',
  );
});

test('without a key, a log alone leaves the throws of that game unchecked, and a changed die still fails', async () => {
  const left = await play({
    script(simulation) {
      simulation.withholds = ({ game, seat }) => game === 1 && seat === 'black';
      return TWO_SHORT_GAMES.script(simulation);
    },
  });
  const { games, warnings } = await verifyFiles(left.plain);
  expect(games.map((game) => statusOf(game, 'throws'))).toEqual(['unchecked', 'holds']);
  expect(warnings).toMatchObject([{ code: 'missing-key', values: { game: 1, seat: 'black' } }]);
  expect(await answerTo({ ...left.plain, 'match.log': changeDie(left.log) })).toBe('wrong-throw');
  expect(await answerTo(left.all)).toBe('proved');
  const turnsIn = (file) =>
    JSON.stringify(readMatch(file).games, (name, value) => (name === 'line' ? undefined : value));
  expect(turnsIn(left.log)).toBe(turnsIn(JSON.stringify(left.record)));
});
