import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  flip,
  legalPlays,
  makeSide,
  playObstacle,
  startPosition,
  VARIANTS,
} from '../../../../src/game/rules/index.js';
import {
  beginDraft,
  facesOf,
  hindrances,
  hindrancesTo,
  reachable,
  swapDice,
  tap,
  undo,
} from '../../../../src/web/table/draft.js';

function draftAt(own, opp, roll) {
  return beginDraft('backgammon', { own: makeSide(own), opp: makeSide(opp) }, roll);
}

describe('drafting a move', () => {
  it('gives back exactly the earlier position when a hit is undone', () => {
    const start = draftAt({ 13: 15 }, { 18: 1, 6: 14 }, [6, 1]);
    const hit = tap(start, 13);
    expect(hit.turn.position.opp[25]).toBe(1);
    expect(undo(hit).turn).toEqual(start.turn);
  });

  it('offers only the order of dice that plays both', () => {
    // After 13/7 the 5 is dead, while 13/8 leaves a 6 to play from 13.
    const start = draftAt({ 13: 1, 9: 1, 1: 13 }, { 23: 2, 21: 2, 6: 11 }, [6, 5]);
    expect(start.options.map(({ step }) => step)).toEqual([
      [9, 3],
      [13, 8],
    ]);
    expect(tap(start, 13).turn.steps).toEqual([[13, 8]]);
    expect(hindrances(start, 13)).toEqual([{ die: 6, obstacle: 'dice-unplayed' }]);
  });

  it('drags through the point of the die on the left, which decides whether it hits', () => {
    const start = draftAt({ 13: 15 }, { 18: 1, 6: 14 }, [1, 6]);
    expect(reachable(start, 13).get(6).turn.steps).toEqual([
      [13, 7],
      [7, 6],
    ]);
    expect(reachable(swapDice(start), 13).get(6).turn.steps).toEqual([
      [13, 12],
      [12, 6],
    ]);
  });

  it.each([
    [
      [2, 5],
      1,
      [
        [5, 1],
        [2, 0],
      ],
    ],
    [
      [2, 2],
      1,
      [
        [2, 0.5],
        [2, 0],
      ],
    ],
    [
      [2, 2],
      3,
      [
        [2, 1],
        [2, 0.5],
      ],
    ],
  ])('shows how much of %j is played after %i taps', (roll, taps, faces) => {
    let draft = draftAt({ 13: 15 }, { 6: 15 }, roll);
    for (let done = 0; done < taps; done++) draft = tap(draft, 13);
    expect(facesOf(draft).map(({ value, spent }) => [value, spent])).toEqual(faces);
  });

  it.each(VARIANTS)(
    'ends in a legal play of %s, whatever is tapped, dragged, swapped and undone',
    (variant) => {
      const die = fc.integer({ min: 1, max: 6 });
      const turns = fc.array(fc.tuple(fc.tuple(die, die), fc.array(fc.nat(), { maxLength: 6 })), {
        minLength: 120,
        maxLength: 120,
      });
      fc.assert(
        fc.property(turns, (game) => {
          let position = startPosition(variant);
          for (const [roll, whims] of game) {
            let draft = beginDraft(variant, position, roll);
            expect(draft.options.length > 0).toBe(legalPlays(variant, position, roll).length > 0);
            for (let index = 0; draft.options.length > 0; index++) {
              const whim = whims[index] ?? 0;
              const [from] = draft.options[whim % draft.options.length].step;
              const dragged = [...reachable(draft, from).values()].at(-1);
              draft = [tap(draft, from), dragged, swapDice(draft), undo(draft)][whim % 4];
            }
            expect(playObstacle(variant, position, roll, draft.turn.steps)).toBeUndefined();
            if (draft.turn.position.own[0] === 15) return;
            position = flip(draft.turn.position);
          }
        }),
        { numRuns: 10 },
      );
    },
  );
});

describe('a point that cannot be reached', () => {
  // The player holds 21 to 16 but for 18, which would make six in a row before all of the opponent's checkers.
  const position = {
    own: makeSide({ 24: 3, 21: 2, 20: 2, 19: 2, 17: 2, 16: 2, 23: 2 }),
    opp: makeSide({ 24: 15 }),
  };
  const reasonsFor = (roll, to, from?) =>
    hindrancesTo(beginDraft('long-nardy', position, roll), to, from).map(({ obstacle }) => obstacle);
  it.each([
    ['tapped', [6, 6], 18, undefined, ['full-block']],
    ['dragged to', [5, 1], 18, 23, ['full-block']],
    ['dragged to with both dice', [3, 2], 18, 23, ['full-block', 'full-block']],
    ['that no die leads to', [6, 5], 2, undefined, []],
  ])('gives its reason: one %s', (_how, roll, to, from, reasons) => {
    expect(reasonsFor(roll, to, from)).toEqual(reasons);
  });
});
