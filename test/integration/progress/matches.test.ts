import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mergeEntries, PROGRESS_LIMITS, progressFileOf, revive } from '../../../src/api/progress.js';
import { analyse } from '../../../src/engine/analysis/analyse.js';
import { lossOfAnswer } from '../../../src/engine/progress/answer.js';
import { digestOf } from '../../../src/engine/progress/digest.js';
import { kindOf } from '../../../src/engine/progress/position-kind.js';
import { addTallies, prOf } from '../../../src/engine/review/performance.js';
import { positionBefore } from '../../../src/engine/review/position-ids.js';
import { readMatch } from '../../../src/engine/review/read/read-match.js';
import { ERROR } from '../../../src/engine/review/report.js';
import { reviewTranscript } from '../../../src/engine/review/review.js';
import { bySeat, VARIANTS } from '../../../src/game/rules/index.js';
import { readProgressFile } from '../../../src/web/progress/file.js';
import { historyOf, lossesByKind, performanceOver, trendOf } from '../../../src/web/progress/history.js';
import { idOf, pack, unpack } from '../../../src/web/progress/packed-match.js';
import { agendaOf, dueAfter, problemsOf } from '../../../src/web/progress/problems.js';
import { SHORT_MATCH, sideOf } from '../review/support.js';
import { entryOf, playedMatch } from './support.js';

const [MINUTE, DAY] = [60_000, 86_400_000];
const SHORT = readMatch(SHORT_MATCH);
const ENTRY = entryOf(SHORT);

const digestsOf = (match) => {
  const review = reviewTranscript(match);
  return { id: idOf(match), review, players: bySeat((seat) => digestOf(review, seat)) };
};
const SHORT_DIGESTS = digestsOf(SHORT);

describe('a kept match', () => {
  test.for(VARIANTS)('of %s unpacks as it was played', async (variant) => {
    const match = await playedMatch(1, { variant, length: 3 });
    expect(unpack(pack(match))).toEqual(match);
  });

  test('has the id that stored entries go by, whatever its names and the order of its steps', () => {
    const rewritten = SHORT_MATCH.replaceAll('Ann Lee', 'Someone').replace('31: 8/5 6/5', '13: 6/5 8/5');
    expect([idOf(SHORT), idOf(readMatch(rewritten))]).toEqual(Array(2).fill('4537b76b2fbae32b981bff10'));
    expect(SHORT_DIGESTS.players.black.blunders[0].problem).toBe('b7e927ad174687ba');
  });

  test("stays the user's when the opponent's copy is added, unless the player was a guess", () => {
    const attempts = [{ problem: 'b7e927ad174687ba', at: 1, isRight: true }];
    const added = (revision, theirs) => {
      const known = entryOf(SHORT, { player: 'black', revision });
      return mergeEntries(revive(entryOf(SHORT, { revision: theirs, attempts }), known), known).kept;
    };
    for (const theirs of [1, 2, 3]) {
      for (const revision of [1, 2])
        expect(added(revision, theirs)).toMatchObject({ player: 'black', revision, attempts });
      expect(added(0, theirs).player).toBe('white');
    }
  });

  test('merges to the same on every device, in any order and however often', () => {
    const small = fc.nat(2);
    const attempt = fc.record({ problem: fc.constantFrom('a', 'b'), at: small, isRight: fc.boolean() });
    const kept = fc.record({
      playedAt: small,
      revision: small,
      player: fc.constantFrom('white', 'black', 'neither', 'unknown'),
      match: fc.constantFrom(ENTRY.kept.match, { ...ENTRY.kept.match, source: 'log' }),
      attempts: fc.array(attempt, { maxLength: 3 }),
    });
    const copy = fc.record({ life: fc.nat(1), kept: fc.option(kept) }).map((it) => ({ ...ENTRY, ...it }));
    fc.assert(
      fc.property(copy, copy, copy, (a, b, c) => {
        const merged = mergeEntries(mergeEntries(a, b), c);
        expect(mergeEntries(mergeEntries(c, b), a)).toEqual(merged);
        expect(mergeEntries(merged, b)).toEqual(merged);
      }),
      { numRuns: 300 },
    );
  });
});

describe('the figures', () => {
  test("are the review's, and the kinds add up to them", () => {
    const matches = historyOf([entryOf(SHORT, { player: 'black' })], [SHORT_DIGESTS]);
    const { checker, cube } = performanceOver(matches);
    expect(cube.loss).toBeGreaterThan(0);
    expect(prOf([checker, cube])).toBeCloseTo(SHORT_DIGESTS.review.pr.black, 1);
    const byKind = addTallies(lossesByKind(matches).map(([, tally]) => tally));
    expect(byKind.decisions).toBe(checker.decisions + cube.decisions);
    expect(byKind.loss).toBeCloseTo(checker.loss + cube.loss);
  });

  test("leave out a match that is not the user's", () => {
    const [match] = historyOf([entryOf(SHORT, { player: 'unknown' })], [SHORT_DIGESTS]);
    expect(match).toMatchObject({ isReviewed: true, digest: undefined });
  });

  test('leave out a part of a match, for as long as the whole counts', async () => {
    const whole = await playedMatch(1, { length: 4, cube: false });
    const [first, second] = whole.games;
    const withGames = (...games) => ({ ...whole, games });
    const counted = (matches, player = 'white') => {
      const entries = matches.map((match, at) => entryOf(match, at === 0 ? { player } : {}));
      const digests = entries.map(({ id }) => ({ ...SHORT_DIGESTS, id }));
      return historyOf(entries, digests).map(({ digest }) => digest !== undefined);
    };
    const cut = withGames({ ...first, acts: first.acts.slice(0, 6) });
    expect(counted([whole, cut, withGames(second), SHORT])).toEqual([true, false, false, true]);
    expect(counted([whole, cut], 'neither')).toEqual([false, true]);
    // One that only begins like another, or is too short to tell, is a match of its own.
    const short = withGames({ ...first, acts: first.acts.slice(0, 2) });
    expect(counted([whole, withGames(first, SHORT.games[0]), short])).toEqual([true, true, true]);
  });

  test('have a trend that forgets a match after ten more', () => {
    const none = { decisions: 0, loss: 0 };
    const match = (loss) => ({ digest: { checker: { decisions: 10, loss }, cube: none } });
    const trend = trendOf([...Array(10).fill(match(0)), match(1)]).map(({ recent }) =>
      prOf([recent.checker]),
    );
    expect([trend[0], trend[1], trend[9], trend[10]]).toEqual([50, 25, 5, 0]);
  });

  const START = { 24: 2, 13: 5, 8: 3, 6: 5 };
  test.for([
    ['backgammon', 'middle-game', START, START],
    ['backgammon', 'race', { 8: 5, 6: 10 }, { 9: 5, 5: 10 }],
    ['backgammon', 'bear-off', { 6: 5 }, { 5: 5 }],
    ['backgammon', 'saving-gammon', { 18: 2, 6: 13 }, { 1: 4 }],
    ['backgammon', 'blitz', { 24: 2, 13: 3, 8: 2, 6: 4, 3: 2, 1: 2 }, { 25: 2, 13: 5, 8: 3, 6: 5 }],
    ['backgammon', 'holding-game', { 20: 2, 13: 5, 8: 3, 6: 5 }, { 13: 5, 8: 5, 6: 5 }],
    ['backgammon', 'backgame', { 24: 2, 22: 2, 13: 5, 8: 3, 6: 3 }, { 8: 5, 6: 5, 5: 5 }],
    ['backgammon', 'priming', { 24: 2, 13: 3, 8: 3, 7: 2, 6: 3, 5: 2 }, START],
    ['backgammon', 'primed', START, { 24: 2, 13: 3, 8: 3, 7: 2, 6: 3, 5: 2 }],
    ['long-nardy', 'opening', { 24: 14, 15: 1 }, { 24: 15 }],
    ['long-nardy', 'leaving-head', { 24: 8, 18: 7 }, { 24: 8, 18: 7 }],
    ['long-nardy', 'blocking', { 24: 10, 11: 1, 10: 1, 9: 1, 8: 1, 7: 1 }, { 24: 10, 15: 5 }],
    ['long-nardy', 'bearing-in', { 9: 5, 6: 10 }, { 9: 5, 6: 10 }],
    ['long-nardy', 'saving-mars', { 20: 2, 6: 13 }, { 1: 4 }],
  ])('know in %s the kind %s', ([variant, kind, own, opp]) => {
    expect(kindOf(variant, { own: sideOf(own), opp: sideOf(opp) }, 20)).toBe(kind);
  });
});

describe('a problem', () => {
  test('comes back in ten minutes after a wrong answer, and ever later after right ones', () => {
    const attempts = [];
    const waits = [true, true, true, false, true].map((isRight) => {
      const at = dueAfter(attempts) ?? DAY;
      attempts.push({ at, isRight });
      return dueAfter(attempts.toReversed()) - at;
    });
    expect(waits.slice(0, 4)).toEqual([2 * DAY, 11 * DAY, 46 * DAY, 10 * MINUTE]);
    expect(waits[4]).toBeLessThan(waits[1]);
  });

  test('is set once for all its matches, waits after an answer, and ignores one from the future', () => {
    const { problem } = SHORT_DIGESTS.players.black.blunders[0];
    const agendaAt = (now, at) => {
      const answered = entryOf(SHORT, { player: 'black', attempts: [{ problem, at, isRight: false }] });
      const again = { ...entryOf(SHORT, { player: 'black' }), id: 'again' };
      const matches = historyOf([again, answered], [SHORT_DIGESTS, { ...SHORT_DIGESTS, id: 'again' }]);
      const { repeats, fresh } = agendaOf(problemsOf(matches, now), now);
      return [repeats, fresh].map((list) => list.filter((each) => each.problem === problem).length);
    };
    expect(agendaAt(DAY + MINUTE, DAY)).toEqual([0, 0]);
    expect(agendaAt(DAY + 10 * MINUTE, DAY)).toEqual([1, 0]);
    expect(agendaAt(DAY, 400 * DAY)).toEqual([0, 1]);
  });

  test("takes the review's best for right, and the blunder for wrong, in both games", async () => {
    const whole = await playedMatch(2, { variant: 'long-nardy' });
    const nardy = digestsOf({
      ...whole,
      games: [{ ...whole.games[0], acts: whole.games[0].acts.slice(0, 16) }],
    });
    const { black } = SHORT_DIGESTS.players;
    const blunders = [
      black.blunders.find(({ decision }) => decision.choice),
      black.blunders[0],
      nardy.players.black.blunders.at(-1),
    ];
    for (const blunder of blunders) {
      const { steps, choice, best } = blunder.decision;
      const position = positionBefore(blunder.match, blunder, blunder.decision);
      const analysis = analyse(position, steps ? [steps, best] : []);
      expect(lossOfAnswer(position, analysis, best)).toBeLessThan(ERROR);
      expect(lossOfAnswer(position, analysis, steps ?? choice)).toBeGreaterThan(ERROR);
    }
  });
});

describe('a file of progress', () => {
  const text = JSON.stringify(progressFileOf([ENTRY, { ...ENTRY, id: 'f'.repeat(24), kept: null }]));
  const read = (content) => readProgressFile(new Blob([content]));

  test('gives back what was exported, without the removals, also after an editor has saved it', async () => {
    expect(await read(text)).toEqual([ENTRY]);
    const pretty = `\ufeff${JSON.stringify(JSON.parse(text), null, 2).replaceAll('\n', '\r\n')}`;
    expect(await read(Buffer.from(pretty, 'utf16le'))).toEqual([ENTRY]);
  });

  test.for([
    ['not JSON, or has been cut short', text.slice(0, -9)],
    ['use Match review', SHORT_MATCH],
    ['not a file of progress', 'null'],
    ['not text in UTF-8', Buffer.from(text.replace('Ann', 'Zoë'), 'latin1')],
    ['16 levels of nesting', '['.repeat(1e6)],
    ['of version 2', text.replace('"version":1', '"version":2')],
    ['match 1 of the file, “kept.player”', text.replace('"player":"white"', '"player":"red"')],
    ['“life”', text.replace('"life":0', `"life":${2 ** 30}`)],
    ['damaged (game 1: the rules do not allow', text.replace('w 31 8/5', 'w 31 8/4')],
    ['have been changed', text.replace(ENTRY.id, '0'.repeat(24))],
    ['more than 20,000 matches', JSON.stringify({ ...JSON.parse(text), entries: Array(20_001).fill(0) })],
  ])('is refused with "%s"', async ([cause, content]) => {
    await expect(read(content)).rejects.toThrow(cause);
  });

  test('is refused for its size', async () => {
    await expect(read(new Uint8Array(PROGRESS_LIMITS.fileBytes + 1))).rejects.toThrow('larger than 64 MiB');
  });
});
