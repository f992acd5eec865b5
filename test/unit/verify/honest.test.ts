import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { storyOf } from '../../../src/formats/story.js';
import { liveThrow, makeSequence, mixThrows, throwAt } from '../../../src/game/dice/index.js';
import { keyIdOf } from '../../../src/game/record/head.js';
import { message } from '../../../src/verify/report/messages.js';
import {
  afterTurns,
  codesOf,
  keyPair,
  MatchFiles,
  rawName,
  resignGame,
  SERVER_KEY,
  signHead,
  THREE_GAMES,
  tiesInFirstGame,
  verifyFiles,
  zipName,
} from '../../support/match-files.js';
import { PASSWORD, seededSequence } from '../../support/simulation.js';

const SCHEMES = ['sealed', 'classic', 'mixed', 'live'];
/** These matches are as the first version stored them. */
const UNSIGNED = message('warning', 'nobody-signed');
const classic = await MatchFiles.play(THREE_GAMES);

async function outcomeOf(files, options) {
  const { verdict, missing, failure } = await verifyFiles(files, options);
  return failure ?? [verdict, ...new Set(codesOf(missing))];
}

describe.each(SCHEMES.flatMap((dice) => ['backgammon', 'long-nardy'].map((variant) => ({ dice, variant }))))(
  'an honest $variant match on $dice dice',
  async (terms) => {
    const match = await MatchFiles.play(terms);
    const { games, state } = storyOf(match.events);

    it('is proved by all its files, claim by claim', async () => {
      const report = await verifyFiles(match.all);
      expect(report).toMatchObject({ verdict: 'proved', failure: null, missing: [], warnings: [UNSIGNED] });
      expect(report.summary.code).toBe(`proved-${terms.dice}`);
      expect(report.match).toMatchObject({ number: 17, score: state.score.points, outcome: state.outcome });
      expect(new Set(report.games.flatMap(({ claims }) => claims.map(({ status }) => status)))).toEqual(
        new Set(['holds']),
      );
      expect(JSON.parse(JSON.stringify(report))).toEqual(report);
    });

    it.each([
      ['one receipt alone', { 'a.json': match.receipt('black') }, ['proved']],
      ['archives, log and password', match.plain, ['consistent', 'receipt']],
      ['record and archives', { ...match.archives, 'match.json': match.record }, ['consistent', 'receipt']],
      ["a spectator's receipt", { 'a.json': match.receipt(null) }, ['consistent', 'receipt']],
    ])('verifies from %s', async (_name, files, outcome) => {
      expect(await outcomeOf(files)).toEqual(outcome);
    });

    it.each([
      ['events', match.all],
      ['the log', match.plain],
    ])('shows from %s where each roll came from, and the board after it', async (_name, files) => {
      const report = await verifyFiles(files);
      expect(report.games.map(({ end }) => end)).toEqual(games.map(({ end }) => end));
      for (const [index, { rolls, sequences }] of report.games.entries()) {
        for (const { seat, dice, places, n, shares } of rolls.filter(({ fromDraw }) => !fromDraw)) {
          const from = (side) => throwAt(sequences[side], places[side]);
          const source = {
            classic: () => from(seat),
            mixed: () => mixThrows(from('white'), from('black')),
            sealed: () => source.mixed(),
            live: () => liveThrow(shares, n),
          };
          expect(source[terms.dice]()).toEqual(dice);
        }
        expect(rolls.at(-1).board).toEqual(games[index].table.sides);
      }
    });
  },
);

describe.each(SCHEMES)('every way for a match on %s dice to end', (dice) => {
  const inPlay = (then) => async (simulation) => then(await simulation.playUntil(afterTurns(3)));
  const rolled = (then) => async (simulation) =>
    then(await simulation.playUntil((state) => afterTurns(3)(state) && state.table.phase === 'move'));
  const resign = (simulation) => simulation.must('white', { type: 'resign-match' });

  it.each([
    ['a timeout', 'timeout', inPlay((simulation) => simulation.wait(3_600_000))],
    ['a timeout with the roll unplayed', 'timeout', rolled((simulation) => simulation.wait(3_600_000))],
    ['a resignation of the match', 'resignation', rolled(resign)],
    [
      'an abort',
      'aborted',
      inPlay((simulation) => simulation.act({ type: 'match-aborted', reason: 'A "test"' })),
    ],
    [
      'leaving before the second game',
      'abandoned',
      inPlay(async (simulation) => {
        await resignGame(simulation, 'black');
        await simulation.wait(60_000);
      }),
    ],
    [
      'a timeout with an offer open',
      'timeout',
      rolled(async (simulation) => {
        await simulation.must('black', { type: 'offer-resignation', value: 1 });
        await simulation.wait(3_600_000);
      }),
    ],
    [
      'the score, after a long restart and declined offers on either side of a move',
      'score',
      rolled(async (simulation) => {
        await simulation.wait(3_600_000, 3_599_000);
        await simulation.act({ type: 'resignation-offered', seat: 'white', value: 1 }, 3_599_000);
        await simulation.must('black', { type: 'decline-resignation' });
        await simulation.playUntil(afterTurns(4));
        await simulation.must('white', { type: 'offer-resignation', value: 2 });
        await simulation.must('black', { type: 'decline-resignation' });
        await simulation.playOut();
      }),
    ],
  ])('%s verifies', async (_name, reason, script) => {
    const match = await MatchFiles.play({ dice, script });
    for (const [files, verdict, ofEvents] of [
      [match.all, 'proved', [UNSIGNED.text]],
      [match.plain, 'consistent', []],
    ]) {
      const report = await verifyFiles(files);
      expect(report).toMatchObject({ failure: null, verdict, match: { outcome: { reason } } });
      const warnings = reason === 'aborted' ? ['The site stopped the match: A "test"'] : [];
      expect(report.warnings.map(({ text }) => text)).toEqual([...ofEvents, ...warnings]);
    }
  });

  it.each([
    ['nobody joins', (simulation) => simulation.wait(600_000)],
    ['a player leaves at once', async (simulation) => resign(await simulation.join())],
  ])('is only consistent when %s, since there were no dice', async (_name, script) => {
    const match = await MatchFiles.play({ dice, script });
    expect(await outcomeOf(match.all)).toEqual(['consistent', 'throws']);
    expect(await outcomeOf(match.plain)).toEqual(['consistent', 'receipt', 'throws']);
  });
});

describe('receipts', () => {
  const without = (receipt, games) => ({
    ...receipt,
    games: receipt.games.map(({ sequence, ...page }) =>
      games.includes(page.game) ? page : { ...page, sequence },
    ),
  });
  const firstDraw = classic.find('drawn').seq;

  it('leave a game unproved that another device began', async () => {
    const { missing } = await verifyFiles({ 'a.json': without(classic.receipt('white'), [2]) });
    expect(missing).toMatchObject([{ code: 'own-secret', values: { game: 2 } }]);
  });

  it('cover for each other', async () => {
    const laptop = classic.receipt('white', classic.find('game-ended').seq);
    expect(await outcomeOf({ laptop, phone: without(classic.receipt('white'), [1]) })).toEqual(['proved']);
  });

  it.each([
    ['came only with the first throw', (receipt) => Object.assign(receipt.games[0], { heldAt: firstDraw })],
    ['is claimed before it existed', (receipt) => Object.assign(receipt.games[0], { heldAt: 1 })],
    ['is not in the receipt', (receipt) => receipt.heads.shift()],
  ])('prove nothing of a game whose signed head %s', async (_name, change) => {
    const receipt = classic.receipt('white');
    change(receipt);
    expect(await outcomeOf({ receipt })).toEqual(['consistent', 'own-secret']);
  });

  it('do not count a sequence that was made here but never committed', async () => {
    const laptop = classic.receipt('white', classic.find('game-opened').seq);
    laptop.games[0].sequence = seededSequence('unused');
    expect(await outcomeOf({ ...classic.all, laptop })).toEqual(['proved']);
  });

  it('are consistent wherever they stop, alone or beside the other files', async () => {
    const stops = fc.oneof(
      fc.integer({ min: 1, max: 20 }),
      fc.integer({ min: 1, max: classic.events.length - 1 }),
    );
    const besides = fc.constantFrom({}, classic.plain, { ...classic.plain, 'match.json': classic.record });
    await fc.assert(
      fc.asyncProperty(stops, besides, async (upTo, others) => {
        const [verdict, ...missing] = [
          await outcomeOf({ ...others, receipt: classic.receipt('white', upTo) }),
        ].flat();
        expect(verdict).toBe('consistent');
        expect(missing).toContain('match.json' in others ? 'receipt-end' : 'match-end');
      }),
      { numRuns: 30 },
    );
  });

  it('say which archive they lack', async () => {
    const receipt = classic.receipt('white');
    delete receipt.games[0].archive;
    expect(await outcomeOf({ receipt })).toEqual(['consistent', 'sequences']);
  });

  it('need the final signature', async () => {
    const receipt = classic.receipt('white');
    receipt.heads.splice(-1, 1, signHead(receipt.events, receipt.events.length - 1));
    expect(await outcomeOf({ receipt })).toEqual(['consistent', 'signature']);
  });
});

describe('keys', async () => {
  const newer = keyPair('newer');
  const rotated = await MatchFiles.play({ keyAt: (seq) => (seq > 40 ? newer : SERVER_KEY) });

  it('may be rotated in the middle of a match, and pinned in full or by id', async () => {
    const report = await verifyFiles(rotated.all, {
      pinnedKeys: [SERVER_KEY.key, ` ${keyIdOf(newer.key).toUpperCase()}`],
    });
    expect(report.verdict).toBe('proved');
    expect(report.keys).toEqual(
      [SERVER_KEY, newer].map(({ key }) => ({ id: keyIdOf(key), publicKey: key, pinned: true })),
    );
  });

  it('may differ on a head that a player asked for', async () => {
    const receipt = classic.receipt('white');
    receipt.heads.push(
      signHead(classic.events, 30, newer),
      signHead(classic.events, classic.events.length, newer),
    );
    expect(await outcomeOf({ ...classic.all, 'receipt-white.json': receipt })).toEqual(['proved']);
  });

  it('fail when one is not pinned', async () => {
    const { failure } = await verifyFiles(rotated.all, { pinnedKeys: [SERVER_KEY.key] });
    expect(failure).toMatchObject({ code: 'foreign-key', actual: keyIdOf(newer.key), signed: false });
  });
});

describe('warnings', () => {
  const sixes = (count) => Array.from({ length: count }, () => [6, 6]);

  it.each([
    ['classic', 1000, ['improbable-sequence']],
    ['classic', 30, ['improbable-sequence']],
    ['mixed', 1000, []],
  ])('under %s, %i times 6:6 give %j', async (dice, count, codes) => {
    const sequences = () => ({ white: seededSequence('w'), black: seededSequence('b', sixes(count)) });
    const { verdict, warnings } = await verifyFiles(
      (await MatchFiles.play({ dice, length: 1, sequences })).all,
    );
    expect([verdict, codesOf(warnings)]).toEqual(['proved', [...codes, UNSIGNED.code]]);
    for (const { values } of warnings.slice(0, -1)) {
      expect(values).toMatchObject({ seat: 'black', game: 1 });
      expect(values.pValue).toBeLessThan(1e-12);
    }
  });

  it('always show an annulled game', async () => {
    const match = await MatchFiles.play({ dice: 'mixed', length: 1, sequences: tiesInFirstGame });
    for (const files of [match.all, match.plain]) {
      const report = await verifyFiles(files);
      expect([report.failure, report.warnings[0]]).toMatchObject([
        null,
        { code: 'annulled', values: { game: 1 } },
      ]);
    }
  });
});

describe('a bare log', () => {
  const raw = [
    'Player1 (white):\t5:4 3:5 6:3 4:2 3:2 6:4 5:6 3:1 5:2 4:6 6:6 5:4 5:1 4:3 1:4 1:1',
    'Player2 (black):\t1:4 1:3 1:6 6:1 6:2 3:5 4:2 2:2 3:6 2:3 1:4 5:4 6:1 4:1 1:5 2:6',
  ].join('\n');
  const header = (variant) =>
    `[Match "17"]\n[Variant "${variant}"]\n[Dice "classic"]\n[White "A"]\n[Black "B"]\n`;
  const draw =
    '[Game 1 "ID: 1042. Start dice: white(4) black(2)"]\nwho starts: white 3:1 black 3:5\nwho starts: white 5:2 black 4:2\n';
  const example = `${header('backgammon')}${draw}1. white 5:4 24/20 13/8\n2. black 2:2 13/11 13/11 6/4 6/4\n`;

  it('of the worked example is consistent, and not shown to be whole', async () => {
    const report = await verifyFiles({ 'log.txt': example, 'dice.txt': raw });
    expect([report.verdict, ...codesOf(report.missing)]).toEqual(['consistent', 'receipt', 'whole-match']);
    expect(report.games[0].starts).toEqual({ white: 8, black: 6 });
    expect(report.games[0].rolls.map(({ places, line }) => [places.white, places.black, line])).toEqual([
      [8, null, 7],
      [null, 6, 7],
      [9, null, 8],
      [null, 7, 8],
      [null, null, 8],
      [null, 8, 10],
    ]);
  });

  it('without moves has its dice checked', async () => {
    const log = `${header('long-nardy')}${draw}1. white 4:6\n2. black 2:2\n3. white 6:6\n`;
    expect(await outcomeOf({ log, raw })).toEqual(['consistent', 'receipt', 'whole-match', 'moves']);
    expect(await outcomeOf({ log: log.replace('6:6', '6:5'), raw })).toMatchObject({
      code: 'wrong-throw',
      line: 11,
    });
  });

  it('may have offsets above 6', async () => {
    const log = `${header('backgammon')}[Game 1 "ID: 1. Start dice: white(7) black(1)"]\nwho starts: white 5:1 black 4:2`;
    expect(await outcomeOf({ log, raw })).toEqual(['consistent', 'receipt', 'whole-match']);
  });

  it('has no verdict where it runs past a short sequence', async () => {
    const short = `Player1 (white):\t${makeSequence([[1, 2]])}\nPlayer2 (black):\t1:2\n`;
    await expect(outcomeOf({ example, short })).rejects.toMatchObject({ code: 'short-sequences' });
  });

  it('with no rolls does not pass', async () => {
    await expect(outcomeOf({ log: header('backgammon'), raw })).rejects.toMatchObject({ code: 'incomplete' });
  });

  it('keeps even a receipt from a proof of the whole folder', async () => {
    const bare = classic.log
      .replace(/^\[(Format|Length|Cube|Games|Result).*\n/gm, '')
      .slice(0, 600)
      .replace(/.*$/, '');
    expect(await outcomeOf({ ...classic.all, 'match.log': bare })).toEqual(['consistent', 'whole-match']);
  });
});

describe('input that allows no verdict', async () => {
  const other = await MatchFiles.play({ seed: 2, number: 18 });
  const elsewhere = await MatchFiles.play({ seed: 3 });
  const noPassword = { ...classic.plain, 'password.txt': undefined };

  it.each([
    ['missing-password', noPassword],
    ['wrong-password', noPassword, { password: PASSWORD.replace('a', 'b') }],
    ['wrong-password', classic.all, { password: 'guess' }],
    ['missing-archive', { ...classic.plain, [zipName(2)]: undefined }],
    ['missing-archive', { 'match.json': classic.record }],
    ['missing-archive', { log: classic.log, 'renamed.txt': classic.raw(2) }],
    [
      'unknown-version',
      { ...classic.plain, 'match.log': classic.log.replace('[Format "1"]', '[Format "2"]') },
    ],
    ['unknown-version', { 'match.json': { ...classic.record, version: 2 } }],
    ['unknown-version', { receipt: { ...classic.receipt('white'), version: 2 } }],
    ['several-matches', { ...classic.all, 'other.log': other.log }],
    ['several-matches', { ...classic.all, 'other.json': other.receipt('white') }],
    ['several-matches', { ...classic.receipts, 'same-number.json': elsewhere.receipt('white') }],
    ['several-matches', { ...classic.all, 'other.zip': other.archives[zipName(1)] }],
    ['several-matches', { ...classic.plain, 'other.zip': other.archives[zipName(1)] }],
    ['nothing-usable', {}],
    ['nothing-usable', { ...classic.archives, [rawName(1)]: classic.raw(1), 'notes.txt': 'Hello' }],
    ['malformed', { ...classic.all, 'match.json': JSON.stringify(classic.record).slice(0, 5000) }],
    ['malformed', { ...classic.plain, [zipName(1)]: classic.archives[zipName(1)].slice(0, 4000) }],
    [
      'malformed',
      { ...classic.plain, 'match.log': Buffer.from(classic.log.replace('Ann', 'Änne'), 'latin1') },
    ],
    ['bad-key', classic.all, { pinnedKeys: ['abc'] }],
  ])('is %s (case %#)', async (code, files, options = {}) => {
    await expect(verifyFiles(files, options)).rejects.toMatchObject({ name: 'InputError', code });
  });
});
