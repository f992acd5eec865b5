import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CHAIN_START, linkTo } from '../../../src/game/record/chain.js';
import {
  makeSaved,
  parseSaved,
  revealOf,
  startMatch,
  UnreadableSaveError,
} from '../../../src/offline/index.js';
import { deviceOf, gamesOf, SETTINGS, stepsOf } from './play.js';

/** Written by the first release. It must open in every later one, so never make it anew. */
const VERSION_1 = readFileSync('test/fixtures/offline-match-v1.json', 'utf8');

function edited(edit) {
  const saved = JSON.parse(VERSION_1);
  edit(saved);
  return JSON.stringify(saved);
}

/** An edit by someone who knows how to mend the hashes. */
function forged(type, change) {
  return edited((saved) => {
    Object.assign(
      saved.events.findLast((event) => event.type === type),
      change,
    );
    let previous = CHAIN_START;
    saved.events = saved.events.map(({ hash: _, ...event }) => {
      previous = linkTo(previous, event).hash;
      return { ...event, hash: previous };
    });
  });
}

function errorOf(text) {
  try {
    return parseSaved(text);
  } catch (error) {
    return error;
  }
}

test('a match opens as it was saved, at any point', async () => {
  const device = deviceOf('saved');
  const start = await startMatch({ ...SETTINGS, length: 3, cube: true }, device);
  for await (const match of stepsOf(start, { device, text: 'удача' })) {
    if (match.state.stage === 'play' && match.state.seq % 23 !== 0) continue;
    expect(parseSaved(makeSaved(match))).toEqual(match);
  }
});

test('a match saved in version 1 opens, and can be played to its end', async () => {
  let match = parseSaved(VERSION_1);
  expect(match).toMatchObject({
    level: 'expert',
    shownGame: 2,
    state: { game: 2, stage: 'play', dice: { text: 'lucky' } },
  });
  expect(revealOf(match, gamesOf(match)[0]).journal).toContain('who starts');
  for await (match of stepsOf(match));
  expect(match.state.outcome.reason).toBe('score');
});

describe('a save that cannot be opened names the cause, and no seed', () => {
  test.each([
    ['empty', '', 'damaged', /not valid JSON/],
    ['cut short', VERSION_1.slice(0, 900), 'damaged', /not valid JSON/],
    ['another format', '{"format":"other","version":1}', 'damaged', /format/],
    [
      'a later version',
      edited((saved) => Object.assign(saved, { version: 2, events: 0 })),
      'newer',
      /format 2/,
    ],
    ['an unknown level', edited((saved) => Object.assign(saved, { level: 'god' })), 'damaged', /level/],
    ['no events', edited((saved) => Object.assign(saved, { events: [] })), 'damaged', /no match/],
    ['a game too far', edited((saved) => Object.assign(saved, { shownGame: 3 })), 'damaged', /no game 3/],
    ['a lost event', edited(({ events }) => events.splice(9, 1)), 'damaged', /Event 11/],
    ['a lost ending', edited(({ events }) => events.splice(3)), 'damaged', /last events are missing/],
    [
      'changed terms',
      edited(({ events }) => Object.assign(events[0].terms, { length: 9 })),
      'damaged',
      /Event 1:/,
    ],
    ['swapped seeds', edited(({ seeds }) => seeds.reverse()), 'damaged', /seed of game 1/],
    ['a lost seed', edited(({ seeds }) => seeds.pop()), 'damaged', /seed of game 2/],
    ['a spare seed', edited(({ seeds }) => seeds.push(seeds[0])), 'damaged', /3 seeds for 2 games/],
    ['a forged roll', forged('thrown', { dice: [6, 6] }), 'damaged', /not the one that was committed/],
    ['a forged move', forged('played', { steps: [[24, 1]] }), 'damaged', /Illegal play/],
  ])('%s', (_, text, code, cause) => {
    const error = errorOf(text);
    expect(error).toBeInstanceOf(UnreadableSaveError);
    expect(error).toMatchObject({ code, message: expect.stringMatching(cause) });
    expect(error.message).not.toMatch(/[0-9a-f]{8}/);
  });
});
