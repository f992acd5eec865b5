import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { makeSide, OFF, SEATS, VARIANTS } from '../../../../src/game/rules/index.js';
import { checkerSpot, POINTS, placeAt, TALL, WIDE } from '../../../../src/web/board/geometry.js';
import { restack } from '../../../../src/web/board/stacks.js';

const { constantFrom, nat } = fc;

describe('the drawing of the board', () => {
  it('finds every checker at the place where it drew it', () => {
    const view = fc.record({
      shape: constantFrom(TALL, WIDE),
      variant: constantFrom(...VARIANTS),
      bottom: constantFrom(...SEATS),
    });
    fc.assert(
      fc.property(
        view,
        constantFrom(...SEATS),
        constantFrom(OFF, ...POINTS),
        nat(14),
        (view, seat, place, level) => {
          expect(placeAt(view, seat, checkerSpot(view, seat, place, level))).toBe(place);
        },
      ),
      { numRuns: 1000 },
    );
  });

  it.each([
    ['backgammon', 'white', 'top right'],
    ['backgammon', 'black', 'bottom right'],
    ['long-nardy', 'white', 'top right'],
    ['long-nardy', 'black', 'bottom left'],
  ])('in %s, seen by white, has the point 24 of %s at the %s', (variant, seat, corner) => {
    const { x, y } = checkerSpot({ shape: WIDE, variant, bottom: 'white' }, seat, 24, 0);
    expect(`${y < WIDE.height / 2 ? 'top' : 'bottom'} ${x < WIDE.width / 2 ? 'left' : 'right'}`).toBe(corner);
  });

  it('slides only the checker that moved', () => {
    const before = restack(undefined, makeSide({ 13: 10, 6: 5 }));
    const after = restack(before, makeSide({ 13: 9, 6: 6 }));
    expect(after[13]).toEqual(before[13].slice(0, -1));
    expect(after[6]).toEqual([...before[6], before[13].at(-1)]);
  });
});
