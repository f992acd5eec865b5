import { describe, expect, it, vi } from 'vitest';
import {
  CHECKERS,
  hasBorneOffAll,
  hitsOf,
  playObstacle,
  rulesOf,
  VARIANTS,
} from '../../../../src/game/rules/index.js';
import { LESSONS } from '../../../../src/web/help/lessons.js';
import { helpText } from '../../../../src/web/help/text.js';

// The catalogue imports the preferences, which ask the browser for its language.
vi.hoisted(() => vi.stubGlobal('navigator', { language: 'en' }));

describe.each(VARIANTS)('the lessons of %s', (variant) => {
  const rules = rulesOf(variant);
  const having = (field) => LESSONS[variant].filter((lesson) => lesson[field]);

  it.each(LESSONS[variant])(
    '$name has all the checkers, and no shared point',
    ({ position: { own, opp } }) => {
      for (const side of [own, opp]) expect(side.reduce((sum, count) => sum + count)).toBe(CHECKERS);
      for (let point = 1; point <= 24; point++) expect(own[point] * opp[rules.opposite(point)]).toBe(0);
    },
  );

  it.each(having('play'))('$name shows a whole legal turn', ({ name, position, roll, play }) => {
    expect(playObstacle(variant, position, roll, play)).toBeUndefined();
    expect(hitsOf(variant, position, play).includes(true)).toBe(name === 'hit');
  });

  it.each(having('refused'))(
    '$name is refused for the reason that it teaches',
    ({ position, roll, refused }) => {
      expect(playObstacle(variant, position, roll, refused.steps)).toBe(refused.obstacle);
    },
  );

  it.each(having('worth'))('$name is worth what it says', ({ position, worth }) => {
    expect([hasBorneOffAll(position.own), rules.winValue(position.opp)]).toEqual([true, worth]);
  });

  it.each(having('roll'))('the caption of $name names only numbers that its diagram has', (lesson) => {
    const drawn = [lesson.roll, lesson.play ?? [], lesson.refused?.steps ?? []].flat(2);
    for (const language of ['en', 'ru']) {
      const named = helpText[language][`${lesson.name}-shown`].match(/\d+/g).map(Number);
      expect(drawn).toEqual(expect.arrayContaining(named));
    }
  });
});
