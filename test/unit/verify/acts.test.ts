import { describe, expect, it } from 'vitest';
import { keyIdOf } from '../../../src/game/record/head.js';
import {
  chain,
  keyPair,
  MatchFiles,
  recordOf,
  TWO_SHORT_GAMES,
  verifyFiles,
} from '../../support/match-files.js';

const KEYS = { white: keyPair('white'), black: keyPair('black'), phone: keyPair('phone') };
const playSigned = (signerOf) => MatchFiles.play({ ...TWO_SHORT_GAMES, signerOf });

const signed = await playSigned(({ seat }) => KEYS[seat]);
const secondGame = signed.find('game-opened', 2).seq;
const inSecondGame = (seat) =>
  signed.find('committed', 1, (act) => act.seat === seat && act.seq > secondGame);
const changed = await playSigned(
  ({ seat, seq }) => KEYS[seat === 'white' && seq > secondGame ? 'phone' : seat],
);

const receiptOf = (match, seat, fields) => ({
  ...match.receipt(seat),
  commands: [],
  commandsFrom: 0,
  keys: [KEYS[seat].key],
  ...fields,
});
const actClaims = ({ games }) =>
  games.map(({ claims }) =>
    claims.filter(({ code }) => code.endsWith('-acts')).map(({ code, status }) => `${code} ${status}`),
  );
const told = (messages) => messages.map(({ code, values }) => ({ code, ...values }));
const BOTH_HOLD = ['white-acts holds', 'black-acts holds'];

it('a match in which both sign is proved, with a claim for each seat in each game', async () => {
  const report = await verifyFiles({ receipt: receiptOf(signed, 'white') });
  expect([report.verdict, report.warnings, actClaims(report)]).toEqual([
    'proved',
    [],
    [BOTH_HOLD, BOTH_HOLD],
  ]);
});

it('one act without a signature leaves that seat unchecked in that game, under a warning', async () => {
  const { seq } = inSecondGame('black');
  const match = await playSigned((act) => act.seq !== seq && KEYS[act.seat]);
  const report = await verifyFiles({ receipt: receiptOf(match, 'white') });
  expect(actClaims(report)).toEqual([BOTH_HOLD, ['white-acts holds', 'black-acts unchecked']]);
  expect(told(report.warnings)).toEqual([
    { code: 'not-signing', seat: 'black', seq },
    { code: 'key-changed', seat: 'black', seq },
  ]);
});

it.each(['white', 'black'])('a signature of %s that is moved to another act fails there', async (seat) => {
  const [{ signature }, act] = [
    signed.find('committed', 1, (event) => event.seat === seat),
    inSecondGame(seat),
  ];
  const record = recordOf(chain(signed.events.with(act.seq - 1, { ...act, signature })));
  expect((await verifyFiles({ ...signed.archives, record })).failure).toMatchObject({
    code: 'forged-act',
    claim: `${seat}-acts`,
    game: 2,
    seq: act.seq,
    actual: signature,
    signed: true,
  });
});

describe("acts under another device's key", () => {
  const laptop = receiptOf(changed, 'white');
  const acts = changed.events.filter(({ key }) => key === KEYS.phone.key);
  const unaccounted = [{ code: 'own-acts', seat: 'white', seq: acts[0].seq, count: acts.length }];

  it.each([
    ['stand in the way of a proof', { laptop }, unaccounted],
    [
      'do so even after the receipt stops',
      { laptop: { ...laptop, ...changed.receipt('white', secondGame) }, black: receiptOf(changed, 'black') },
      unaccounted,
    ],
    [
      "are not vouched for by the opponent's receipt",
      { laptop, black: receiptOf(changed, 'black', { keys: [KEYS.black.key, KEYS.phone.key] }) },
      unaccounted,
    ],
    [
      "are accounted for by that device's receipt",
      { laptop, phone: { ...laptop, keys: [KEYS.phone.key] } },
      [],
    ],
    ['are disputed by nobody without a receipt of that seat', { black: receiptOf(changed, 'black') }, []],
  ])('%s', async (_name, files, missing) => {
    expect(told((await verifyFiles(files)).missing)).toEqual(missing);
  });
});

describe('an act that one device was refused', () => {
  const { seq, seen, type, seat, steps } = signed.find('played', 1, (act) => act.seat === 'white');
  const command = { id: 'a', act: { type, seat, steps }, after: seen };
  const laptop = receiptOf(signed, 'white', { commands: [{ ...command, refused: true }] });

  it.each([
    [
      'is not vouched for by another that only has the same key',
      [],
      [{ code: 'own-acts', seat, seq, count: 1 }],
    ],
    ['is accounted for by another that sent it too', [command], []],
  ])('%s', async (_name, commands, missing) => {
    const phone = receiptOf(signed, 'white', { commands });
    expect(told((await verifyFiles({ laptop, phone })).missing)).toEqual(missing);
  });
});

it('a receipt that lists no commands disowns every signed act as far as it goes', async () => {
  const [first, last] = [1, 2].map((nth) => signed.find('played', nth, ({ seat }) => seat === 'white'));
  const countUpTo = async ({ seq }) => {
    const { missing } = await verifyFiles({
      old: signed.receipt('white', seq),
      record: signed.record,
      ...signed.archives,
    });
    return missing.find(({ code }) => code === 'own-acts').values.count;
  };
  const actsUpTo = ({ seq }) =>
    signed.events.slice(0, seq).filter(({ key }) => key === KEYS.white.key).length;
  expect([await countUpTo(first), await countUpTo(last)]).toEqual([first, last].map(actsUpTo));
});

it("a host whose key is not the invitation's stands in the way of a proof, until their receipt is added", async () => {
  const invitedBy = (host) => receiptOf(signed, 'black', { opponentKey: keyIdOf(KEYS[host].key) });
  const missingWith = async (files) => told((await verifyFiles(files)).missing);
  expect(await missingWith({ guest: invitedBy('white') })).toEqual([]);
  expect(await missingWith({ guest: invitedBy('phone') })).toEqual([{ code: 'invited-key', seat: 'white' }]);
  expect(await missingWith({ guest: invitedBy('phone'), host: receiptOf(signed, 'white') })).toEqual([]);
});
