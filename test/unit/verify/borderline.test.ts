// Files at the border between passing, failing, and allowing no verdict.

import { describe, expect, it } from 'vitest';
import { makeShotFile } from '../../../src/formats/shot-file.js';
import { sha256Hex } from '../../../src/game/dice/index.js';
import { opponentOf } from '../../../src/game/rules/index.js';
import { buildArchive } from '../../../src/server/play/files/archive.js';
import { INPUT_LIMITS } from '../../../src/verify/input/limits.js';
import { nextDie, otherRoll, withoutMoves } from '../../support/edited-texts.js';
import {
  answerTo,
  chain,
  keyPair,
  MatchFiles,
  playJournal,
  rawName,
  recordOf,
  SERVER_KEY,
  signHead,
  THREE_GAMES,
  TWO_SHORT_GAMES,
  tiesInFirstGame,
  verifyFiles,
  zipName,
  zipOf,
} from '../../support/match-files.js';
import { PASSWORD, seededSequence } from '../../support/simulation.js';

const match = await MatchFiles.play(TWO_SHORT_GAMES);
const live = await MatchFiles.play({ ...TWO_SHORT_GAMES, dice: 'live' });
const { archives, events, log, record } = match;
const receipt = match.receipt('white');
const texts = { [rawName(1)]: match.raw(1), [rawName(2)]: match.raw(2) };
const own = match.simulation.secretsOf(1).sequences;
const [sealed, thrown] = [match.find('archive-sealed'), match.find('thrown')];

const retold = (event, fields) => chain(events.with(event.seq - 1, { ...event, ...fields }));
const withFirstGame = (whole, fields) => ({
  ...whole,
  games: whole.games.with(0, { ...whole.games[0], ...fields }),
});

/** Each row is a name, the files, the answer, and perhaps options. */
const answers = (rows) =>
  it.each(rows)('%s', async (_name, files, answer, options = {}) => {
    expect(await answerTo(files, options)).toBe(answer);
  });

describe('the server is said to have signed', () => {
  const stranger = keyPair('stranger');
  const forged = retold(thrown, { dice: thrown.dice.map(nextDie) });
  const early = match.receipt('black', thrown.seq - 1);
  const later = retold(events.at(-1), { at: events.at(-1).at + 1 });
  const withHead = (head) => ({ ...record, heads: [...record.heads, head] });
  const twoKeys = {
    record: recordOf(forged),
    early: { ...early, heads: [...early.heads, signHead(events, 1, stranger)] },
  };
  const brokenAtHead = forged.with(thrown.seq, { ...forged[thrown.seq], at: 1 });

  // biome-ignore format: a table
  it.each([
    ['beside a file with no signature', { record: recordOf(forged), early: { ...early, heads: [] } }, true],
    ['with a newer key that only the pins name', { record: recordOf(forged, (seq) => (seq < thrown.seq ? SERVER_KEY : stranger)), early }, true, [SERVER_KEY.key, stranger.key]],
    ['beside a file that also has another key, if its own is pinned', twoKeys, true, [SERVER_KEY.key, stranger.key]],
    ["not without a pin there, since either key could be the accuser's", twoKeys, false],
    ['a head over another history', { record: withHead(signHead(later, later.length)) }, true],
    ['not under a key that is not pinned', { record: recordOf(forged, (seq) => (seq < thrown.seq ? SERVER_KEY : stranger)) }, false, [SERVER_KEY.key]],
    ['not through a broken link', { record: { ...recordOf(forged), events: brokenAtHead, heads: [signHead(forged, thrown.seq + 1)] } }, false],
  ])('%s', async (_name, files, signed, pinnedKeys = []) => {
    const { failure } = await verifyFiles({ ...archives, ...files }, { pinnedKeys });
    expect(failure.signed).toBe(signed);
  });

  it('not for a bad archive that it announced in events that nobody signed', async () => {
    const bytes = await buildArchive(rawName(1), 'Hello', PASSWORD);
    const unsigned = { ...record, events: retold(sealed, { sha256: sha256Hex(bytes) }), heads: [] };
    const { failure } = await verifyFiles({ ...archives, [zipName(1)]: bytes, unsigned });
    expect(failure).toMatchObject({ code: 'unsafe-archive', signed: false });
  });
});

describe('a receipt', () => {
  const early = match.receipt('white', thrown.seq);
  const stranger = keyPair('stranger');
  const revealed = live.find('revealed', 3);
  const askedOf = (held, key, seq = thrown.seq) => ({
    ...held,
    heads: [...held.heads, signHead(events, seq, key)],
  });
  const keptLast = withFirstGame(receipt, {});
  keptLast.games.push({ game: 3, archive: receipt.games[0].archive });
  const forgedLater = otherRoll(log, 3);

  // biome-ignore format: a table
  answers([
    ['that stops early, beside a log that is forged further on', { ...archives, early, forgedLater, password: PASSWORD }, 'wrong-throw'],
    ['that stops early and keeps another archive than was announced', { early: withFirstGame(early, { archive: receipt.games[1].archive }) }, 'malformed'],
    ['that keeps the archive of a game that the events hide', { keptLast }, 'wrong-archive'],
    ['that lacks an archive, beside a record', { record, lacking: withFirstGame(receipt, { archive: undefined }) }, 'consistent'],
    ['with a later head of this history', { ...archives, record, early: { ...early, heads: record.heads } }, 'consistent'],
    ['with a later head of another', { ...archives, record, early: { ...early, heads: recordOf(retold(thrown, { at: thrown.at + 1 })).heads } }, 'wrong-head'],
    ['with a milestone under a second key too', { record, both: askedOf(receipt, stranger, receipt.heads[0].seq) }, 'proved'],
    ['with a milestone under another key alone', { record, other: { ...receipt, heads: receipt.heads.with(0, signHead(events, receipt.heads[0].seq, stranger)) } }, 'foreign-key'],
    ['with a secret that it did not commit to', { text: withFirstGame(live.receipt('white', live.find('committed', 2).seq), { secret: sha256Hex('other') }) }, 'wrong-commitment'],
    ['that revealed where the history says', { text: withFirstGame(live.receipt('white'), { revealed: { n: 1, seq: revealed.seq, hash: revealed.hash } }) }, 'proved'],
    ['that revealed after its last event', { text: withFirstGame(live.receipt('white', revealed.seq - 1), { revealed: { n: 1, seq: revealed.seq, hash: revealed.hash } }) }, 'consistent'],
    ['that is whole, before one that stops early', { receipt, black: match.receipt('black', thrown.seq) }, 'proved'],
    ['that keeps a damaged archive of a game that the events hide', { text: { ...receipt, games: [...receipt.games, { game: 3, archive: { ...receipt.games[0].archive, base64: 'AAAA' } }] } }, 'wrong-archive'],
    ['with a head that it asked for, under another key than the opponent got', { white: askedOf(receipt, SERVER_KEY), black: askedOf(match.receipt('black'), stranger) }, 'proved'],
    ['with a milestone under a second key too, after the opponent', { black: match.receipt('black'), both: askedOf(receipt, stranger, receipt.heads[0].seq) }, 'proved'],
    ['that has lost its first event, before a name', { text: { ...receipt, events: retold(events[1], { black: { name: 'Zoë', bot: false } }).slice(1) } }, 'broken-chain'],
    ['with a space in a command', { text: { ...receipt, commands: [{ id: '1', act: { type: 'doub led' }, after: 1 }] } }, 'malformed'],
    ['beside a note in another encoding', { receipt, note: Buffer.from('Fingerprint: café', 'latin1') }, 'proved'],
    ['beside a long list of passwords', { receipt, 'passwords.txt': 'x'.repeat(INPUT_LIMITS.textBytes + 1) }, 'proved'],
    ['of another number, beside a record', { receipt, other: recordOf(retold(events[0], { terms: { ...events[0].terms, id: 'other', number: 18 } })) }, 'several-matches'],
    ["with a field's name broken", { text: JSON.stringify(receipt).replace('"heldAt"', '"held At"') }, 'malformed'],
    ['with its format broken', { 'a.json': JSON.stringify(receipt).replace('fairgammon-receipt', 'fairgammon- receipt') }, 'nothing-usable'],
    ['with the name of its format broken', { text: JSON.stringify(receipt).replace('"format"', '"for mat"') }, 'nothing-usable'],
    ['with a space in a signature', { text: { ...receipt, heads: receipt.heads.map((head) => ({ ...head, match: `${head.match} ` })) } }, 'malformed'],
    ['with a mark in its sequence', { text: withFirstGame(receipt, { sequence: `=${own.white}` }) }, 'malformed'],
    ['with a mark in its archive', { text: withFirstGame(receipt, { archive: { ...receipt.games[0].archive, base64: '!' } }) }, 'malformed'],
    ['beside events in a format of somebody else', { receipt, other: { format: 'other', events } }, 'proved'],
    ["with an archive's name retyped", { text: { ...receipt, events: events.with(sealed.seq - 1, { ...sealed, name: 'game.zip' }) } }, 'altered-event'],
  ]);
});

describe('an archive', async () => {
  const bytes = archives[zipName(1)];
  const ofThirdGame = await buildArchive(rawName(3), match.raw(1), PASSWORD);
  const announcing = (zip) => ({
    ...archives,
    [zipName(1)]: zip,
    record: recordOf(retold(sealed, { sha256: sha256Hex(zip) })),
  });
  const showsChecksum = Buffer.from(bytes);
  for (const at of [showsChecksum.indexOf('AE\x03'), showsChecksum.lastIndexOf('AE\x03')])
    showsChecksum[at - 2] = 1;
  const parcel = await zipOf({ 'match.log': log }, { level: 0 });
  const big = new Uint8Array(INPUT_LIMITS.archiveBytes + 1);
  let deep = receipt;
  for (let level = 0; level < INPUT_LIMITS.packingDepth; level++) deep = await zipOf({ deep }, {});
  const locked = await zipOf({ 'notes.txt': 'Hello' });

  // biome-ignore format: a table
  answers([
    ['that was announced, and is cut short', announcing(bytes.slice(0, 4000)), 'unsafe-archive'],
    ['that was announced, and shows a checksum', announcing(showsChecksum), 'unsafe-archive'],
    ['under the name of the other game', { record, [zipName(2)]: bytes, [zipName(1)]: archives[zipName(2)] }, 'consistent'],
    ['of a game that the record hides', { ...archives, record, ofThirdGame }, 'wrong-archive'],
    ['of a game that the log hides', { ...match.plain, ofThirdGame }, 'wrong-archive'],
    ['of no game, and cut short', { ...match.plain, [zipName(9)]: bytes.slice(0, 4000) }, 'malformed'],
    ['packed again, before the password is out', { early: match.receipt('white', thrown.seq), [zipName(1)]: await buildArchive(rawName(1), match.raw(1), PASSWORD) }, 'foreign-archive'],
    ['is not any locked ZIP', { receipt, locked }, 'proved'],
    ['is not a ZIP that is packed as deep as may be', { deep }, 'proved'],
    ['is not any large ZIP', { receipt, large: await zipOf({ big }) }, 'proved'],
    ['is not a ZIP of the texts and the log', { all: await zipOf({ ...texts, log }, {}) }, 'consistent'],
    ['is not a ZIP with a log that was changed inside it', { ...texts, parcel: Buffer.from(Buffer.from(parcel).toString('latin1').replace('Ann', 'Eve'), 'latin1') }, 'malformed'],
  ]);

  it('opens with any password that has a file of its own', async () => {
    const lockedWith = (game) => buildArchive(rawName(game), match.raw(game), 'sesame');
    const files = { log, [zipName(1)]: await lockedWith(1), [zipName(2)]: await lockedWith(2) };
    expect(await answerTo({ ...files, 'password.txt': ' sesame\n' })).toBe('consistent');
  });
});

describe('a log', async () => {
  const bareOf = (text) => text.replace(/^\[(Format|Length|Cube|Games|Result).*\n/gm, '');
  const rollsOf = (text) => bareOf(text).replace(/^(white|black|result).*\n/gm, '');
  const [bare, rollsOnly] = [bareOf(log), rollsOf(log)];
  const withDouble = await MatchFiles.play(THREE_GAMES);
  const otherSeat = (text) => text.replace(/^1\. (\w+)/m, (_, seat) => `1. ${opponentOf(seat)}`);
  const moveless = withoutMoves(rollsOnly);
  const firstGame = (text) => text.replace(/\[Game 2 [\s\S]*/, '');
  const twoTurns = firstGame(rollsOnly).replace(/^3\. .*\n/m, '');
  const otherMove = (text) => text.replace(/^(1\. \w+ \d:\d) .*/m, '$1 24/1');
  const otherDraw = (text) =>
    text.replace(/(who starts: white \d:)(\d)/, (_, start, die) => start + nextDie(die));
  const shortOf = (throws) => makeShotFile({ white: own.white.slice(0, 4 * throws - 1), black: own.black });
  const doubled = await MatchFiles.play({
    dice: 'live',
    async script(simulation) {
      await simulation.playUntil(({ table }) => table.turnsPlayed === 1);
      await simulation.must(simulation.state.table.turn, { type: 'double' });
      await simulation.must('white', { type: 'resign-match' });
    },
  });
  const strangers = makeShotFile({ white: seededSequence('x'), black: own.black });

  // biome-ignore format: a table
  answers([
    ['with a double in a match without the cube', { text: doubled.log.replace('[Cube "on"]', '[Cube "off"]') }, 'illegal-move'],
    ['with a share too many', { text: live.log.replace(/^share 1 white .*\n/m, (line) => `${line}share 1 white ${sha256Hex('other')}\n`) }, 'out-of-order'],
    ['with a call after a result', { ...texts, text: log.replace(/^result.*\n/m, '$&black doubles to 2\n') }, 'out-of-order'],
    ['that counts too few games', { ...texts, text: log.replace('[Games "2"]', '[Games "1"]') }, 'wrong-score'],
    ['that has lost the result of a game', { ...texts, text: log.replace(/^result.*\n/m, '') }, 'incomplete'],
    ['that has lost a name', { ...texts, text: log.replace(/^\[White.*\n/m, '') }, 'incomplete'],
    ['whose number is no number at its start', { ...texts, text: log.replace('"17"', '"a17"') }, 'malformed'],
    ['with a turn misnumbered', { ...texts, text: log.replace(/^3\. /m, '4. ') }, 'missing-lines'],
    ['that is opened by the wrong seat', { ...texts, text: otherSeat(log) }, 'wrong-throw'],
    ['with an illegal move, beside short sequences', { dice: shortOf(30), text: otherMove(twoTurns) }, 'illegal-move'],
    ['whose draw is past the end of one sequence', { dice: shortOf(1), twoTurns }, 'short-sequences'],
    ['without moves, beside texts that were renamed', { moveless, a: match.raw(2), b: match.raw(1) }, 'consistent'],
    ['without moves and with a die changed, beside the events', { receipt, text: otherRoll(moveless, 3) }, 'log-differs'],
    ['with only its rolls, beside events with a double among them', { receipt: withDouble.receipt('white'), text: rollsOf(withDouble.log) }, 'consistent'],
    ['with other words in its result, beside the events', { receipt, text: log.replace('wins, score', 'wins, timeout') }, 'log-differs'],
    ['in a mail from a mailbox file, with a folded header', { ...texts, 'a.eml': `From ann Sat\nSubject: a\n long one\nContent-Transfer-Encoding: base64\n\n${btoa(log)}` }, 'consistent'],
    ['of the longest match', { ...texts, text: log.replace('[Length "2"]', '[Length "25"]').replace('black wins, score', 'no winner, expired') }, 'consistent'],
    ['beside that of another number', { ...texts, log, other: log.replace('"17"', '"18"') }, 'several-matches'],
    ['whose number is no number', { ...texts, text: log.replace('"17"', '"17a"') }, 'malformed'],
    ['with a roll that is played again', { ...texts, text: twoTurns.replace(/^2\. (\w+ \d:\d).*/m, '2. $1 not played\n3. $1 not played') }, 'out-of-order'],
    ['that is bare, with its games turned round', { ...texts, text: rollsOnly.replace(/(\[Game 1 [\s\S]*)(\[Game 2 [\s\S]*)/, '$2\n$1') }, 'repeated-line'],
    ['that is bare, with a game that has no rolls', { ...texts, text: rollsOnly.replace(/(\[Game 1 .*\n)[\s\S]*/, '$1') }, 'incomplete'],
    ['that is bare, beside a seven', { twoTurns, dice: shortOf(30).replace(/\d:\d$/m, '7:1') }, 'altered-sequences'],
    ['that is bare, beside a whole copy and a short one', { twoTurns, [rawName(1)]: shortOf(30), ...archives, password: PASSWORD, [zipName(2)]: undefined }, 'consistent'],
    ['that is bare, beside a short copy and a whole one', { twoTurns, ...archives, password: PASSWORD, [zipName(2)]: undefined, [rawName(1)]: shortOf(30) }, 'consistent'],
    ['beside a false copy between two true ones', { log, ...texts, [`a/${rawName(1)}`]: strangers, [`b/${rawName(1)}`]: match.raw(1) }, 'wrong-archive'],
    ['without moves, beside the events', { receipt, moveless }, 'consistent'],
    ['with only its rolls, beside the events', { receipt, rollsOnly }, 'consistent'],
    ['that is bare with another move, beside the events', { receipt, text: otherMove(rollsOnly) }, 'log-differs'],
    ['that is bare with another offer, beside the events', { receipt, text: bare.replace('resign for 1', 'resign for 2') }, 'log-differs'],
    ['that is bare with a turn too many, beside the events', { receipt, text: `${firstGame(rollsOnly).trim()}\n4. white 1:2 not played\n` }, 'log-differs'],
    ['that is bare with a game too many, beside the events', { receipt, text: `${rollsOnly}\n[Game 3 "ID: 1. Start dice: white(1) black(1)"]\nwho starts: white 1:2 black 3:4\n` }, 'log-differs'],
    ['with another name, beside events that stop early', { ...texts, early: match.receipt('white', thrown.seq), text: log.replace('"Bob"', '"Eve"') }, 'log-differs'],
    ['with another draw, beside events that stop early', { ...texts, early: match.receipt('white', thrown.seq), text: otherDraw(log) }, 'log-differs'],
    ['with a name in capitals, beside the events', { receipt, text: log.replace('"Bob"', '"BOB"') }, 'altered-name'],
    ['with a name that was spoilt, beside the events', { receipt, text: log.replace('"Bob"', '"B?b"') }, 'altered-name'],
  ]);

  it('may not go on after an unfinished game', async () => {
    const text = log.replace(
      /^white offers.*\nblack accepts\nresult.*/m,
      'result: unfinished, turns 3, score 0-0',
    );
    expect((await verifyFiles({ ...texts, text })).failure).toMatchObject({
      game: 2,
      expected: 'the end of the match',
    });
  });

  it('may call a game unfinished whose dice ran out as the match ended', async () => {
    const script = (simulation) =>
      simulation.start().then(() => simulation.act({ type: 'match-aborted', reason: 'why' }));
    const tied = await MatchFiles.play({ sequences: tiesInFirstGame, script });
    const text = firstGame(tied.log).replace('annulled', 'unfinished').replace('[Games "2"]', '[Games "1"]');
    expect(await answerTo({ text, dice: tied.raw(1) })).toBe('consistent');
  });

  describe('with a line that cannot be read', () => {
    const remarked = (text) => text.replace(/^\[Game 1 .*\n/m, '$&Hello there\n');
    const otherOpening = otherRoll(log, 1);

    // biome-ignore format: a table
    answers([
      ['still fails for a die of the opening', { ...texts, text: remarked(otherOpening) }, 'wrong-throw'],
      ['still fails for a die of the draw, beside the events', { receipt, text: remarked(otherDraw(log)) }, 'log-differs'],
      ['does not fail for the seat that opens', { ...texts, text: remarked(otherSeat(log)) }, 'unread-line'],
      ['does not fail for a turn that is lost', { receipt, text: remarked(log.replace(/^1\. .*\n2\. .*\n/m, '')) }, 'missing-lines'],
      ['does not fail for a draw that has a turn in its place', { receipt, text: remarked(log.replace(/^1\. /m, 'who starts: white 1:1 black 1:2\n$&')) }, 'unread-line'],
      ['is still the standard for the dice of another', { ...texts, first: remarked(log), second: otherRoll(log, 3) }, 'log-differs'],
      ['is no standard for the move of another', { ...texts, first: remarked(log), second: otherMove(log) }, 'unread-line'],
    ]);
  });
});

describe('a journal', async () => {
  const { journal } = await playJournal();
  const firstRolls = (text, count) => text.slice(0, text.indexOf(`\n${count + 1}. `));
  const forged = otherRoll(journal, 5);
  const spaced = (await playJournal({ text: 'my day' })).journal;
  const rollsIn = (count) =>
    journal
      .match(/^\d+\. \d:\d/gm)
      .slice(-count)
      .join('\n');

  // biome-ignore format: a table
  answers([
    ['that is forged, before an honest one', { forged, journal }, 'wrong-throw'],
    ['with a Text of two words and one die changed', { text: otherRoll(spaced, 5) }, 'wrong-throw'],
    ['with a Text of two words and a die of the draw changed', { text: otherRoll(spaced, 1) }, 'wrong-throw'],
    ['with such a Text and one die of three changed', { text: otherRoll(firstRolls(spaced, 3), 3) }, 'wrong-throw'],
    ['with such a Text and one die of two changed', { text: otherRoll(firstRolls(spaced, 2), 2) }, 'altered-text'],
    ['in another encoding', { text: Buffer.from(spaced.replace('day', 'café'), 'latin1') }, 'malformed'],
    ['that is quoted again, with one more roll that cannot be read', { text: `${journal}\n${journal.replace(/^result/m, '99; 6 : 6\n$&')}` }, 'unread-line'],
    ['whose Text has become a line that cannot be read', { text: spaced.replace('Text:', 'Tex t:') }, 'unread-line'],
    ['that has lost its head', { receipt, text: `who starts\n${rollsIn(8)}` }, 'headless'],
    ['of which a few rolls are quoted', { receipt, text: `who starts\n${rollsIn(7)}` }, 'proved'],
    ['beside a log', { journal, log: live.log }, 'journal-with-match'],
  ]);
});
