// A report claims all that was checked, and nothing that was not.

import { expect, it } from 'vitest';
import { bare, nextDie, otherRoll, withoutMoves } from '../../support/edited-texts.js';
import {
  afterTurns,
  chain,
  MatchFiles,
  playJournal,
  rawName,
  recordOf,
  TWO_SHORT_GAMES,
  verifyFiles,
  zipName,
} from '../../support/match-files.js';

const classic = await MatchFiles.play(TWO_SHORT_GAMES);
const live = await MatchFiles.play({ ...TWO_SHORT_GAMES, dice: 'live' });
const cancelled = await MatchFiles.play({
  script: async (simulation) => (await simulation.join()).must('white', { type: 'resign-match' }),
});
const { journal } = await playJournal();

const MARKS = { holds: '', unchecked: '?', fails: '!' };
const claimsIn = ({ games }) =>
  games.map(({ claims }) => claims.map(({ code, status }) => code + MARKS[status]).join(' '));

const thrown = classic.find('thrown', -1);
const forged = recordOf(
  chain(classic.events.with(thrown.seq - 1, { ...thrown, dice: [nextDie(thrown.dice[0]), 1] })),
);
const lacksFirstArchive = classic.receipt('white');
delete lacksFirstArchive.games[0].archive;

const WHOLE = 'held archive commitments offsets throws moves score signature';
const OF_LOG = 'held? commitments? offsets throws moves score signature?';

// biome-ignore format: a table
it.each([
  ['a receipt', { receipt: classic.receipt('white') }, [WHOLE, WHOLE]],
  ['a live receipt', { receipt: live.receipt('white') }, Array(2).fill('held commitments throws moves score signature')],
  ['all files', classic.all, Array(2).fill(`${WHOLE} log`)],
  ['a record with extracted texts', { record: classic.record, [rawName(1)]: classic.raw(1), [zipName(2)]: classic.archives[zipName(2)] }, ['held? archive? commitments offsets throws moves score signature', WHOLE.replace('held', 'held?')]],
  ['a receipt that lacks an archive', { lacksFirstArchive }, ['held archive? commitments? offsets throws? moves score signature', WHOLE]],
  ['a receipt that stops in a game', { receipt: live.receipt('white', live.find('played', -1).seq) }, ['held commitments throws moves score signature', 'held commitments throws moves score? signature?']],
  ['a match with no throw', { receipt: cancelled.receipt('white') }, ['score signature']],
  ['the log of that match', { log: cancelled.log }, ['score signature?']],
  ['a forged record', { ...classic.archives, forged, log: classic.log }, [WHOLE.replace('held', 'held?'), 'held? archive? commitments? offsets? throws! moves? score? signature?']],
  ['a forged log beside the events', { ...classic.all, 'match.log': otherRoll(classic.log, 3) }, [`${WHOLE} log!`, `${WHOLE} log?`]],
  ['a log', classic.plain, [OF_LOG, OF_LOG]],
  ['a forged log', { ...classic.plain, 'match.log': otherRoll(classic.log, 3) }, ['held? commitments? offsets? throws! moves? score? signature?']],
  ['a log without results', { ...classic.plain, 'match.log': bare(classic.log) }, Array(2).fill(OF_LOG.replace('score', 'score?'))],
  ['a log without moves', { ...classic.plain, 'match.log': withoutMoves(classic.log.replace(/^\[Format.*\n/m, '')) }, Array(2).fill(OF_LOG.replace('moves score', 'moves? score?'))],
  ['a journal', { journal }, ['commitments throws moves score']],
  ['a journal of a game that ends on the board', { text: journal.replace(/^(Format|result).*\n/gm, '') }, ['commitments throws moves score']],
  ['a journal without moves', { text: withoutMoves(journal) }, ['commitments throws moves? score?']],
  ['a journal that stops', { text: journal.replace(/^Format.*\n/m, '').replace(/^9\. [\s\S]*/m, '') }, ['commitments throws moves score?']],
])('%s', async (_name, files, claims) => {
  expect(claimsIn(await verifyFiles(files))).toEqual(claims);
});

it('shows no board after a move that was not written down', async () => {
  const log = bare(classic.log).replace(/^(2\. \w+ \d:\d).*/m, '$1');
  const { games } = await verifyFiles({ ...classic.plain, 'match.log': log });
  const turns = games[0].rolls.filter(({ kind }) => kind === 'turn');
  expect(turns.map(({ board }) => board !== null)).toEqual([true, false, false]);
});

it('gives the score only as far as the events are sound', async () => {
  const { match, summary } = await verifyFiles({ ...classic.archives, forged });
  expect([match.score, match.outcome, summary.code]).toEqual([{ white: 0, black: 1 }, null, 'failed']);
});

it('tells of an abort, even if the log has lost its reason', async () => {
  const { log } = await MatchFiles.play({
    dice: 'live',
    script: async (simulation) =>
      (await simulation.playUntil(afterTurns(2))).act({ type: 'match-aborted', reason: 'why' }),
  });
  const { warnings } = await verifyFiles({ log: log.replace(/^\[Aborted.*\n/m, '') });
  expect(warnings).toMatchObject([{ code: 'aborted' }]);
});

it('counts its progress up to one', async () => {
  const parts = [];
  await verifyFiles(classic.all, { onProgress: (part) => parts.push(part) });
  expect([parts[0] > 0, parts.at(-1), parts]).toEqual([true, 1, parts.toSorted((a, b) => a - b)]);
});
