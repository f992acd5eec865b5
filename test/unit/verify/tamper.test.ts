import { describe, expect, it } from 'vitest';
import { makeShotFile } from '../../../src/formats/shot-file.js';
import { commitmentTo, sha256Hex, shareOf } from '../../../src/game/dice/index.js';
import { opponentOf } from '../../../src/game/rules/index.js';
import { buildArchive } from '../../../src/server/play/files/archive.js';
import {
  chain,
  codesOf,
  keyPair,
  MatchFiles,
  rawName,
  recordOf,
  SERVER_KEY,
  signHead,
  THREE_GAMES,
  verifyFiles,
  zipName,
  zipOf,
} from '../../support/match-files.js';
import { PASSWORD, seededSequence } from '../../support/simulation.js';

/** Under `classic` the first game opens with the worked example, whose draw has a tie. */
const EXAMPLE = {
  white: '5:4 3:5 6:3 4:2 3:2 6:4 5:6 3:1 5:2 4:6 6:6 5:4 5:1 4:3 1:4 1:1',
  black: '1:4 1:3 1:6 6:1 6:2 3:5 4:2 2:2 3:6 2:3 1:4 5:4 6:1 4:1 1:5 2:6',
};
const opening = (seat) => EXAMPLE[seat] + seededSequence(seat).slice(EXAMPLE[seat].length);
const sequences = (game) => (game === 1 ? { white: opening('white'), black: opening('black') } : undefined);

const classic = await MatchFiles.play({ ...THREE_GAMES, sequences });
const mixed = await MatchFiles.play({ ...THREE_GAMES, dice: 'mixed' });
const live = await MatchFiles.play({ ...THREE_GAMES, dice: 'live' });

const JUNK = sha256Hex('junk');
const otherDice = ([first, second]) => [(first % 6) + 1, second];
const bySeatOf = (seat) => (event) => event.seat === seat;

/** A forgery is the forged events, the first that differs, and the first at which the rules alone can tell. */
const forgery = (events, { seq }, caughtAt = seq) => ({ events, seq, caughtAt });
const change = (match, event, fields, caughtAt) =>
  forgery(match.events.with(event.seq - 1, { ...event, ...fields }), event, caughtAt);
const drop = (match, event, count = 1) => forgery(match.events.toSpliced(event.seq - 1, count), event);
const insert = (match, { seq, at, hash }, body) =>
  forgery(match.events.toSpliced(seq - 1, 0, { ...body, seq, at, hash }), { seq });
const swap = (match, a, b) =>
  forgery(match.events.with(a.seq - 1, { ...b, at: a.at }).with(b.seq - 1, { ...a, at: b.at }), a);

const thrown = classic.find('thrown', 3);
const [previous, next] = [1, 5].map((nth) => classic.find('thrown', nth));
const drawn = classic.find('drawn');
const played = classic.find('played', 3);
const ended = classic.find('game-ended');
const final = classic.find('match-ended');
const frozen = classic.find('offsets-frozen');
const [sealed, sealedSecond] = [1, 2].map((nth) => classic.find('archive-sealed', nth));
const [first, second, third] = [1, 2, 3].map((nth) => classic.find('game-opened', nth));
const terms = (match, fields, caughtAt) =>
  change(match, match.events[0], { terms: { ...match.events[0].terms, ...fields } }, caughtAt);

const liveThrown = live.find('thrown', 4);
const [rollersShare, othersShare] = live.events.slice(liveThrown.seq - 3);
const liveN = live.events
  .slice(0, liveThrown.seq)
  .filter((e) => e.type === 'revealed' && e.seat === 'white').length;
const nextShare = shareOf(live.simulation.secretsOf(1).live[rollersShare.seat], liveN + 1);

const FORGED_EVENTS = [
  ['a throw changed', classic, 'wrong-throw', change(classic, thrown, { dice: otherDice(thrown.dice) })],
  [
    'the dice of a throw turned round',
    classic,
    'wrong-throw',
    change(classic, thrown, { dice: thrown.dice.toReversed() }),
  ],
  ['two throws swapped', classic, 'wrong-throw', swap(classic, thrown, next)],
  ['a throw skipped', classic, 'wrong-throw', change(classic, thrown, { dice: next.dice })],
  ['a throw repeated', classic, 'wrong-throw', change(classic, thrown, { dice: previous.dice })],
  ["a throw from the opponent's sequence", classic, 'wrong-throw', change(classic, thrown, { dice: [6, 6] })],
  [
    'a throw given to the wrong seat',
    classic,
    'wrong-throw',
    change(classic, thrown, { seat: opponentOf(thrown.seat) }),
  ],
  ['a second roll in one turn', classic, 'wrong-throw', insert(classic, classic.events[thrown.seq], thrown)],
  ['a tie dropped', classic, 'wrong-throw', drop(classic, drawn)],
  [
    'the draw reversed',
    classic,
    'wrong-throw',
    change(classic, classic.find('drawn', 2), {
      throws: [
        [4, 2],
        [5, 2],
      ],
    }),
  ],
  [
    'one throw of the draw changed',
    classic,
    'wrong-throw',
    change(classic, drawn, { throws: drawn.throws.with(1, otherDice(drawn.throws[1])) }),
  ],
  ['one throw for both in the draw', classic, 'wrong-throw', change(classic, drawn, { throws: [[3, 1]] })],
  [
    'a mixed throw changed',
    mixed,
    'wrong-throw',
    change(mixed, mixed.find('thrown'), { dice: otherDice(mixed.find('thrown').dice) }),
  ],
  ['offsets swapped', classic, 'wrong-offsets', change(classic, frozen, { offsets: { white: 2, black: 4 } })],
  [
    'an offset off by one',
    classic,
    'wrong-offsets',
    change(classic, frozen, { offsets: { white: 4, black: 3 } }),
  ],
  [
    'an offset moved after the freeze',
    classic,
    'wrong-offsets',
    insert(classic, { ...frozen, seq: frozen.seq + 1 }, { type: 'offset-picked', seat: 'white', offset: 1 }),
  ],
  [
    "a player's pick changed",
    classic,
    'wrong-offsets',
    change(classic, classic.find('offset-picked'), { offset: 5 }, classic.find('ready').seq),
  ],
  [
    'a commitment replaced',
    classic,
    'wrong-commitment',
    change(classic, classic.find('committed'), { commitment: JUNK }, sealed.seq),
  ],
  [
    'a commitment replayed from the game before',
    classic,
    'wrong-commitment',
    change(
      classic,
      classic.find('committed', 3),
      { commitment: classic.find('committed').commitment },
      sealedSecond.seq,
    ),
  ],
  [
    "the opponent's commitment copied",
    classic,
    'wrong-commitment',
    change(
      classic,
      classic.find('committed', 2),
      { commitment: classic.find('committed').commitment },
      sealed.seq,
    ),
  ],
  [
    'a second commitment',
    classic,
    'wrong-commitment',
    insert(classic, classic.find('uploaded'), { type: 'committed', seat: 'white', commitment: JUNK }),
  ],
  [
    'an upload before both commitments',
    classic,
    'wrong-commitment',
    swap(classic, classic.find('committed', 2), classic.find('uploaded')),
  ],
  [
    'mixed downgraded to classic',
    mixed,
    'wrong-throw',
    terms(mixed, { dice: 'classic' }, mixed.find('drawn').seq),
  ],
  [
    'live downgraded to classic',
    live,
    'out-of-order',
    terms(live, { dice: 'classic' }, live.find('game-started').seq),
  ],
  ['classic downgraded to seeded', classic, 'wrong-scheme', terms(classic, { dice: 'seeded' })],
  ['a move dropped', classic, 'wrong-throw', drop(classic, played)],
  ['a roll dropped', classic, 'illegal-move', drop(classic, thrown)],
  ['a whole turn dropped', classic, 'wrong-throw', drop(classic, thrown, 2)],
  [
    'a roll and its move reordered',
    classic,
    'illegal-move',
    swap(classic, thrown, classic.events[thrown.seq]),
  ],
  ['time run backwards', classic, 'out-of-order', change(classic, thrown, { at: 5 })],
  ['a game hidden', classic, 'wrong-score', drop(classic, second, third.seq - second.seq)],
  ['the first game hidden', classic, 'wrong-score', drop(classic, first, second.seq - first.seq)],
  ['a false annulment', classic, 'wrong-throw', insert(classic, thrown, { type: 'game-annulled' })],
  ['a lost game annulled', classic, 'wrong-score', change(classic, ended, { type: 'game-annulled' })],
  ['an illegal move', classic, 'illegal-move', change(classic, played, { steps: [[24, 1]] })],
  [
    'a die left unplayed',
    classic,
    'illegal-move',
    change(classic, played, { steps: played.steps.slice(0, 1) }),
  ],
  [
    'a double out of turn',
    classic,
    'illegal-move',
    insert(classic, thrown, { type: 'doubled', seat: opponentOf(thrown.seat) }),
  ],
  ['points raised', classic, 'wrong-score', change(classic, ended, { points: ended.points + 1 })],
  [
    'a game given to the loser',
    classic,
    'wrong-score',
    change(classic, ended, { winner: opponentOf(ended.winner) }),
  ],
  ['a false Crawford game', classic, 'wrong-score', change(classic, second, { crawford: true })],
  [
    'the match given to the loser',
    classic,
    'wrong-score',
    change(classic, final, { winner: opponentOf(final.winner) }),
  ],
  [
    'a timeout with time on the clock',
    classic,
    'wrong-score',
    insert(classic, thrown, { ...final, reason: 'timeout' }),
  ],
  ['another password released', classic, 'wrong-password', change(classic, final, { password: 'other' })],
  ['the password withheld', classic, 'wrong-password', change(classic, final, { password: null })],
  [
    'an event after the end',
    classic,
    'illegal-move',
    insert(classic, { ...final, seq: final.seq + 1 }, { type: 'took', seat: 'white' }),
  ],
  ['a wrong share', live, 'wrong-commitment', change(live, othersShare, { share: JUNK })],
  ['a share of a later throw', live, 'wrong-commitment', change(live, rollersShare, { share: nextShare })],
  ["a share before the roller's", live, 'wrong-commitment', swap(live, rollersShare, othersShare)],
  [
    'a double between the reveals',
    live,
    'illegal-move',
    insert(live, othersShare, { type: 'doubled', seat: rollersShare.seat }),
  ],
  ['a throw with one share', live, 'wrong-throw', drop(live, othersShare)],
  [
    'a live throw changed',
    live,
    'wrong-throw',
    change(live, liveThrown, { dice: otherDice(liveThrown.dice) }),
  ],
].map(([name, match, code, forged]) => ({ name, match, code, ...forged }));

const gameAt = (events, seq) =>
  events.slice(0, seq).findLast(({ type }) => type === 'game-opened')?.game ?? null;

describe.each(FORGED_EVENTS)('$name', ({ match, code, events, seq, caughtAt }) => {
  it('breaks the chain at that event', async () => {
    const { failure } = await verifyFiles({ ...match.archives, 'match.json': { ...match.record, events } });
    expect(failure).toMatchObject({ code: 'broken-chain', file: 'match.json', seq, signed: false });
  });

  it(`is ${code} when chained and signed again with the real key`, async () => {
    const record = recordOf(chain(events));
    const files = { ...match.archives, 'match.json': record };
    const { verdict, failure, games } = await verifyFiles(files, { pinnedKeys: [SERVER_KEY.key] });
    expect(verdict).toBe('failed');
    expect(failure).toMatchObject({ code, seq: caughtAt, game: gameAt(events, caughtAt) });
    expect(failure.expected).not.toBe(failure.actual);
    // No server plays on seeded dice.
    expect(failure.signed).toBe(code !== 'wrong-scheme');
    for (const { game, claims } of games) {
      const failing = codesOf(claims.filter(({ status }) => status === 'fails'));
      expect(failing).toEqual(game === failure.game ? [failure.claim] : []);
    }
  });

  it("departs from a player's receipt at that event", async () => {
    const { failure } = await verifyFiles({
      'match.json': recordOf(chain(events)),
      receipt: match.receipt('white'),
    });
    expect(failure).toMatchObject({ seq, file: 'match.json' });
  });
});

describe('a forged archive', async () => {
  const own = classic.simulation.secretsOf(1).sequences;
  const raw = classic.raw(1);
  const lastChanged = `${own.black.slice(0, -3)}${own.black.endsWith('1:1') ? '2:2' : '1:1'}`;
  const sealedAs = (text, password = PASSWORD) => buildArchive(rawName(1), text, password);
  const cases = [
    [
      'with an unused throw changed',
      await sealedAs(makeShotFile({ ...own, black: lastChanged })),
      'wrong-commitment',
      null,
    ],
    [
      'with the sequences swapped',
      await sealedAs(makeShotFile({ white: own.black, black: own.white })),
      'wrong-commitment',
      'wrong-throw',
    ],
    [
      'with a sequence cut short',
      await sealedAs(`${raw.slice(0, -5)}\n`),
      'wrong-commitment',
      'unsafe-archive',
    ],
    ['with no sequences', await sealedAs('Hello'), 'unsafe-archive', 'unsafe-archive'],
    ['encrypted again', await sealedAs(raw), null, null],
    ['under another password', await sealedAs(raw, 'other'), 'wrong-password', 'foreign-archive'],
    ['from another game', classic.archives[zipName(2)], 'wrong-commitment', 'wrong-archive'],
    [
      'with two entries',
      await zipOf({ [rawName(1)]: raw, 'more.txt': classic.raw(2) }),
      'unsafe-archive',
      'repacked-archive',
    ],
    [
      'with ZipCrypto',
      await zipOf({ [rawName(1)]: raw }, { password: PASSWORD, zipCrypto: true }),
      'unsafe-archive',
      'repacked-archive',
    ],
    [
      'with AES-128',
      await zipOf({ [rawName(1)]: raw }, { password: PASSWORD, encryptionStrength: 1 }),
      'unsafe-archive',
      'repacked-archive',
    ],
    ['with no encryption', await zipOf({ [rawName(1)]: raw }, {}), 'unsafe-archive', 'repacked-archive'],
    [
      'that is compressed',
      await zipOf({ [rawName(1)]: raw }, { password: PASSWORD }),
      'unsafe-archive',
      null,
    ],
  ].map(([name, bytes, announced, besideLog]) => ({ name, bytes, announced, besideLog }));
  /** These hold whole sequences that are not the game's, which no packing explains. */
  const OTHER_DICE = ['with an unused throw changed', 'with the sequences swapped', 'from another game'];

  describe.each(cases)('$name', ({ name, bytes, announced, besideLog }) => {
    it('is not the one that was announced', async () => {
      const verifying = verifyFiles({ ...classic.all, [zipName(1)]: bytes });
      if (!OTHER_DICE.includes(name)) {
        const code = announced === 'wrong-password' ? 'foreign-archive' : 'repacked-archive';
        return expect(verifying).rejects.toMatchObject({ code, values: { file: zipName(1) } });
      }
      const { failure } = await verifying;
      const hashes = { expected: sealed.sha256, actual: sha256Hex(bytes) };
      expect(failure).toMatchObject({
        code: 'wrong-archive',
        file: zipName(1),
        game: 1,
        seq: sealed.seq,
        ...hashes,
      });
    });

    it(`is ${announced ?? 'caught only by a receipt'} when the server announces and signs it`, async () => {
      const record = recordOf(chain(change(classic, sealed, { sha256: sha256Hex(bytes) }).events));
      const files = { ...classic.archives, [zipName(1)]: bytes, record };
      const { failure } = await verifyFiles(announced ? files : { ...files, ...classic.receipts });
      expect(failure).toMatchObject({ code: announced ?? 'histories-differ', seq: sealed.seq, signed: true });
    });

    it(`is ${besideLog ?? 'no more than consistent'} beside the log alone`, async () => {
      const { verdict, failure } = await verifyFiles({ ...classic.plain, [zipName(1)]: bytes }).catch(
        (error) => ({ failure: error }),
      );
      expect(failure?.code ?? verdict).toBe(besideLog ?? 'consistent');
    });
  });

  it("that only a receipt holds fails by the client's alarm, and without one has no verdict", async () => {
    const record = recordOf(chain(change(classic, sealed, { sha256: JUNK }).events));
    const receipt = { ...classic.receipt('white'), events: record.events, heads: record.heads };
    await expect(verifyFiles({ receipt })).rejects.toMatchObject({
      values: { causeCode: 'damaged-receipt' },
    });
    const said = { seq: sealed.seq, about: 'archive', message: '', expected: JUNK, actual: sealed.sha256 };
    const { failure } = await verifyFiles({
      receipt: { ...receipt, alarm: { ...said, events: [], heads: [] } },
    });
    expect(failure).toMatchObject({ code: 'alarm', seq: sealed.seq });
    expect((await verifyFiles({ record, ...classic.receipts })).failure.code).toBe('histories-differ');
  });

  it('fails with a short sequence, even one that was committed to', async () => {
    const short = await MatchFiles.play({ sequences: () => ({ ...own, black: own.black.slice(0, -4) }) });
    const { failure } = await verifyFiles({ ...short.archives, record: short.record });
    expect(failure).toMatchObject({ code: 'unsafe-archive', game: 1, signed: true });
  });

  it.each([
    ['the events', classic.all, 'wrong-commitment'],
    ['its archive', classic.plain, 'wrong-archive'],
  ])('fails as an extracted text with an unused throw changed, against %s', async (_name, files, code) => {
    const { failure } = await verifyFiles({
      ...files,
      'dice.txt': makeShotFile({ ...own, black: lastChanged }),
    });
    expect(failure).toMatchObject({ code, game: 1, file: 'dice.txt' });
  });
});

describe('a forged log', () => {
  const lineOf = (log, pattern) => log.split('\n').findIndex((line) => pattern.test(line)) + 1;
  const edit = (pattern, replacement, match = classic) => ({
    match,
    log: match.log.replace(new RegExp(pattern.source, 'm'), replacement),
    line: lineOf(match.log, pattern),
  });

  describe.each(
    [
      ['with a throw changed', 'wrong-throw', edit(/^2\. black 2:2/, '2. black 3:3')],
      ['with the opening dice turned round', 'wrong-throw', edit(/^1\. white 5:4/, '1. white 4:5')],
      ['with a throw given to the wrong seat', 'out-of-order', edit(/^2\. black/, '2. white')],
      ['with a seven', 'unreadable-line', edit(/^2\. black 2:2/, '2. black 2:7')],
      ['with an illegal move', 'illegal-move', edit(/^2\. black 2:2.*/, '2. black 2:2 24/1')],
      ['with a move left out', 'illegal-move', edit(/^2\. black 2:2.*/, '2. black 2:2')],
      ['with the cube overstated', 'illegal-move', edit(/doubles to 2/, 'doubles to 4')],
      ['with points raised', 'wrong-score', edit(/^(result: \w+ wins) \d+/, '$1 64')],
      ['with a false annulment', 'wrong-score', edit(/^result: [^,]+/, 'result: annulled')],
      ['with the result turned round', 'wrong-score', edit(/^\[Result "(\d+)-(\d+)/, '[Result "$2-$1')],
      ['won by a score short of the length', 'wrong-score', edit(/wins, resignation"/, 'wins, score"')],
      ['with a winner of a cancelled match', 'wrong-score', edit(/wins, resignation"/, 'wins, cancelled"')],
      ['with the offsets left out', 'wrong-offsets', edit(/ Start dice: white\(4\) black\(2\)/, '')],
      [
        'with a share changed',
        'wrong-throw',
        { ...edit(/^share 1 black \w+/, `share 1 black ${JUNK}`, live), line: undefined },
      ],
      [
        'with offsets swapped',
        'wrong-throw',
        { ...edit(/white\(4\) black\(2\)/, 'white(2) black(4)'), line: undefined },
      ],
      ['with the scheme changed', 'wrong-throw', { ...edit(/"mixed"/, '"classic"', mixed), line: undefined }],
    ].map(([name, code, forged]) => ({ name, code, ...forged })),
  )('$name', ({ match, code, log, line }) => {
    const where = { file: 'match.log', ...(line && { line }) };

    it(`is ${code} by itself`, async () => {
      expect((await verifyFiles({ ...match.plain, 'match.log': log })).failure).toMatchObject({
        code,
        ...where,
      });
    });

    it('disagrees with the events', async () => {
      const { failure } = await verifyFiles({ ...match.archives, record: match.record, 'match.log': log });
      expect(failure).toMatchObject({ ...where, otherFile: 'record', signed: false });
    });
  });

  it.each([
    ['in a game', /^3\. white/m, 'cut-off'],
    ['between games', /\[Game 2 /, 'incomplete'],
    ['after the header', /\[Game 1 /, 'cut-off'],
    ['in the header', /\[Cube/, 'cut-off'],
  ])('cut short %s has no verdict, by itself or beside the events', async (_name, pattern, code) => {
    const log = classic.log.slice(0, classic.log.search(pattern));
    for (const files of [classic.plain, { ...classic.archives, record: classic.record }])
      await expect(verifyFiles({ ...files, 'match.log': log })).rejects.toMatchObject({ code });
  });

  it.each([
    ['a tie', /^who starts: white 3:1.*\n/m, 'incomplete'],
    ['a turn', /^3\. white.*\n/m, 'missing-lines'],
    ['a game', /\[Game 2 [\s\S]*?\n\n/, 'missing-lines'],
    ['all its rolls', /^(\d+\.|who|white|black).*\n/gm, 'missing-lines'],
  ])('that lacks %s has no verdict, by itself or beside the events', async (_name, pattern, code) => {
    const log = classic.log.replace(pattern, '');
    for (const files of [classic.plain, { ...classic.archives, record: classic.record }])
      await expect(verifyFiles({ ...files, 'match.log': log })).rejects.toMatchObject({ code });
  });

  it('names the line and the event at which it departs from the record', async () => {
    const { log, line } = edit(/^2\. black 2:2/, '2. black 3:3');
    const { failure, games } = await verifyFiles({ ...classic.all, 'match.log': log });
    expect(failure).toMatchObject({ code: 'log-differs', game: 1, line, seq: classic.find('thrown').seq });
    expect([failure.expected, failure.actual]).toEqual([
      expect.stringMatching(/^2\. black 2:2 /),
      expect.stringMatching(/^2\. black 3:3 /),
    ]);
    expect(games[0].claims.filter(({ status }) => status !== 'holds')).toMatchObject([
      { code: 'log', status: 'fails' },
    ]);
  });

  it('fails at a game that is played after the match is won', async () => {
    const { log } = edit(/^\[Length "9"/, `[Length "${ended.points}"`);
    expect((await verifyFiles({ ...classic.plain, 'match.log': log })).failure).toMatchObject({
      code: 'wrong-score',
      expected: 'the end of the match',
      line: lineOf(log, /^\[Game 2 /),
    });
  });

  it('with another name is caught by the events, or by a second log', async () => {
    const log = classic.log.replace('"Bob"', '"Eve"');
    for (const files of [classic.all, classic.plain]) {
      const { failure } = await verifyFiles({ ...files, 'copy.log': log });
      expect(failure).toMatchObject({
        code: 'log-differs',
        expected: '[Black "Bob"]',
        actual: '[Black "Eve"]',
      });
    }
  });

  it('never passes as a whole match, wherever it is cut', async () => {
    const short = await MatchFiles.play({
      length: 1,
      dice: 'live',
      script: (simulation) => simulation.start().then(() => simulation.wait(1e7)),
    });
    for (let length = 13; length < short.log.length - 1; length++) {
      const log = short.log.slice(0, length);
      await expect(verifyFiles({ log }), log).rejects.toMatchObject({ name: 'InputError' });
    }
  });
});

describe('forged signatures and receipts', () => {
  const foreign = keyPair('forger');
  const { record } = classic;
  const [head] = record.heads;
  const withHead = (fields) => ({ ...record, heads: record.heads.with(0, { ...head, ...fields }) });
  const receiptWith = (match, fields) => {
    const receipt = match.receipt('white');
    Object.assign(receipt.games[0], fields);
    return receipt;
  };
  const laterClock = change(classic, final, { at: final.at + 1 }).events;

  it.each([
    [
      'a foreign key',
      { record: recordOf(classic.events, () => foreign), ...classic.receipts },
      'foreign-key',
      head.seq,
    ],
    [
      'a signature changed',
      { record: withHead({ signature: record.heads[1].signature }) },
      'false-signature',
      head.seq,
    ],
    ['a key changed', { record: withHead({ key: foreign.key }) }, 'false-signature', head.seq],
    [
      'a head of another match',
      { record: withHead(recordOf(chain(terms(classic, { id: 'x' }).events)).heads[0]) },
      'wrong-head',
      head.seq,
    ],
    [
      'the right hash signed for another match',
      { record: withHead(signHead(terms(classic, { id: 'x' }).events, head.seq)) },
      'wrong-head',
      head.seq,
    ],
    [
      'events chained again but not signed',
      { record: { ...record, events: chain(laterClock) } },
      'wrong-head',
      final.seq,
    ],
    ['events cut short', { record: { ...record, events: classic.events.slice(0, 50) } }, 'cut-short', 51],
    [
      'events cut short and signed again',
      { record: recordOf(classic.events.slice(0, ended.seq)) },
      'cut-short',
      ended.seq + 1,
    ],
    [
      'a seven in an event',
      { record: recordOf(chain(change(classic, thrown, { dice: [7, 1] }).events)) },
      'malformed-event',
      thrown.seq,
    ],
    [
      "a receipt with another's sequence",
      { receipt: receiptWith(classic, { sequence: seededSequence(0) }) },
      'wrong-commitment',
      classic.find('committed').seq,
    ],
  ])('%s fails', async (_name, files, code, seq) => {
    expect((await verifyFiles({ ...classic.archives, ...files })).failure).toMatchObject({
      code,
      seq,
      signed: false,
    });
  });

  it('two players who were shown different histories hold a signed contradiction', async () => {
    const theirs = {
      ...classic.receipt('black'),
      ...recordOf(chain(laterClock)),
      format: 'fairgammon-receipt',
    };
    const { failure } = await verifyFiles({ ours: classic.receipt('white'), theirs });
    expect(failure).toMatchObject({
      code: 'histories-differ',
      seq: final.seq,
      expected: `{"at":${final.at},"type":"match-ended"}`,
      actual: `{"at":${final.at + 1},"type":"match-ended"}`,
      signed: true,
    });
  });

  it('a second history that the server did not sign is no signed contradiction', async () => {
    const theirs = {
      ...classic.receipt('black'),
      events: chain(laterClock),
      heads: record.heads.slice(0, -1),
    };
    const { failure } = await verifyFiles({ ours: classic.receipt('white'), theirs });
    expect(failure).toMatchObject({ code: 'histories-differ', seq: final.seq, signed: false });
  });

  it.each([[[]], [[SERVER_KEY.key]]])(
    'a player cannot frame the server with a key of their own (pins %j)',
    async (pinnedKeys) => {
      const { events, heads } = recordOf(chain(change(classic, thrown, { dice: [6, 6] }).events), (seq) =>
        seq < thrown.seq ? SERVER_KEY : foreign,
      );
      const receipt = { ...classic.receipt('white'), events, heads };
      const { failure } = await verifyFiles({ record, receipt }, { pinnedKeys });
      expect(failure).toMatchObject({ file: 'receipt', seq: thrown.seq, signed: false });
    },
  );

  it("nor by taking the server's key out of one of their files", async () => {
    const forged = recordOf(chain(change(classic, thrown, { dice: [6, 6] }).events), () => foreign);
    const heads = [...record.heads.filter(({ seq }) => seq < thrown.seq), ...forged.heads];
    const receipt = { ...classic.receipt('white'), events: forged.events, heads };
    const { failure } = await verifyFiles({ receipt, forged });
    expect(failure).toMatchObject({ seq: thrown.seq, signed: false });
  });

  it("a share chosen by the server in a player's name fails against that player's secret", async () => {
    const chosen = sha256Hex('chosen');
    const [before, target] = [1, 2].map((nth) => live.find('revealed', nth, bySeatOf('white')));
    const events = chain(
      live.events
        .slice(0, target.seq)
        .with(before.seq - 1, { ...before, next: commitmentTo({ match: 17, game: 1 }, 'white', 2, chosen) })
        .with(target.seq - 1, { ...target, share: chosen }),
    );
    const receipt = { ...live.receipt('white', target.seq), events, heads: recordOf(events).heads };
    expect((await verifyFiles({ receipt })).failure).toMatchObject({
      code: 'wrong-commitment',
      seq: target.seq,
      actual: chosen,
    });
  });

  it('a reveal that was rolled back fails against the head at which it left', async () => {
    const receipt = receiptWith(live, { revealed: { n: liveN, seq: rollersShare.seq - 1, hash: JUNK } });
    expect((await verifyFiles({ receipt })).failure).toMatchObject({
      code: 'histories-differ',
      seq: rollersShare.seq - 1,
    });
  });

  describe('a receipt with an alarm', () => {
    const alarmed = (event, fields, heads) => {
      const events = chain(change(classic, event, fields).events.slice(0, event.seq));
      const said = {
        seq: event.seq,
        about: 'dice',
        message: 'What the client said.',
        expected: 'a',
        actual: 'b',
      };
      const alarm = {
        ...said,
        events: events.slice(-1),
        heads: heads ? recordOf(events).heads.slice(-1) : [],
      };
      return { receipt: { ...classic.receipt(event.seat, event.seq - 1), alarm } };
    };

    it.each([true, false])('is checked afresh, and is signed: %s', async (signed) => {
      const { failure } = await verifyFiles(alarmed(thrown, { dice: [1, 1] }, signed));
      expect(failure).toMatchObject({ code: 'wrong-throw', seq: thrown.seq, actual: '1:1', signed });
    });

    it("is only the client's word when nothing else shows it", async () => {
      const { failure } = await verifyFiles(alarmed(played, {}, true));
      expect(failure).toMatchObject({
        code: 'alarm',
        seq: played.seq,
        detail: 'What the client said.',
        signed: false,
      });
    });
  });
});

describe.each([
  ['classic', classic],
  ['mixed', mixed],
  ['live', live],
])('a wholly made-up %s match', async (dice, real) => {
  const madeUp = await MatchFiles.play({ seed: 99, dice });

  it.each([
    ['archives, log and password', madeUp.plain],
    ['a signed record too', { ...madeUp.plain, 'match.json': madeUp.record }],
  ])('as %s is only consistent alone, and fails against a receipt', async (_name, files) => {
    expect((await verifyFiles(files)).verdict).toBe('consistent');
    const receipt = real.receipt('black');
    expect((await verifyFiles({ ...files, receipt }, { password: 'made-up' })).verdict).toBe('failed');
  });
});
