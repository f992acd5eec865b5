import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { makeGameLine } from '../../../src/formats/game-line.js';
import { logOf, makeGameTag, makeMatchLog } from '../../../src/formats/match-log.js';
import { parseMatchLogs } from '../../../src/formats/match-log-parser.js';
import {
  makeShotFile,
  parseArchiveName,
  parseShotFile,
  parseShotFileName,
} from '../../../src/formats/shot-file.js';
import { storyOf } from '../../../src/formats/story.js';
import { tokenize } from '../../../src/formats/tokenize.js';
import { Simulation, seededSequence } from '../../support/simulation.js';

const logsIn = (text) => parseMatchLogs(tokenize(text));

describe('the match log', () => {
  it('tells the worked example', async () => {
    const sequence = (text) => text + seededSequence(text).slice(text.length);
    const sequences = () => ({
      white: sequence('5:4 3:5 6:3 4:2 3:2 6:4 5:6 3:1 5:2 4:6'),
      black: sequence('1:4 1:3 1:6 6:1 6:2 3:5 4:2 2:2'),
    });
    const match = await new Simulation({ sequences }).start();
    await match.must('white', {
      type: 'play',
      steps: [
        [24, 20],
        [13, 8],
      ],
    });
    await match.must('black', { type: 'double' });
    await match.must('white', { type: 'take' });
    await match.must('black', { type: 'roll' });
    await match.must('black', { type: 'offer-resignation', value: 1 });
    await match.must('white', { type: 'accept-resignation' });
    await match.act({ type: 'match-aborted', reason: 'Maintenance' });

    expect(makeMatchLog(match.events)).toBe(`[Match "17"]
[Variant "backgammon"]
[Dice "classic"]
[White "Ann"]
[Black "Bob"]
[Format "1"]
[Length "3"]
[Cube "on"]
[Games "2"]
[Result "2-0, no winner, aborted"]
[Aborted "Maintenance"]

[Game 1 "ID: 1042. Start dice: white(4) black(2)"]
who starts: white 3:1 black 3:5
who starts: white 5:2 black 4:2
1. white 5:4 24/20 13/8
black doubles to 2
white takes
2. black 2:2 not played
black offers to resign for 1
white accepts
result: white wins 2 by resignation, turns 2, score 2-0

[Game 2 "ID: 1043."]
result: unfinished, turns 0, score 2-0
`);
  });

  it.each(['classic', 'mixed', 'live'])('of a %s match is read back line for line', async (dice) => {
    const { events } = await new Simulation({ dice, length: 7 }).playOut();
    const lines = ({ games }) =>
      games.flatMap((game) => [makeGameTag(game), ...game.entries.map(makeGameLine)]);
    expect(logsIn(makeMatchLog(events)).map(lines)).toEqual([lines(logOf(storyOf(events)))]);
  });

  it('keeps any name as it is, on its own line', async () => {
    const { events } = await new Simulation().join();
    const awkward = fc.string({ unit: fc.constantFrom(...'a "\\“”„«»‘’\'\u00a0\u2028\n][>я😀') });
    const property = fc.property(fc.oneof(awkward, fc.string({ unit: 'binary' })), (name) => {
      const logs = logsIn(makeMatchLog(events.with(1, { ...events[1], black: { name, bot: false } })));
      expect(logs.map(({ tags }) => [tags.Black, tags.Format.line])).toEqual([[{ value: name, line: 5 }, 6]]);
    });
    fc.assert(property, { numRuns: 500 });
  });

  it('reads steps in the usual notation too', () => {
    const [log] = logsIn('[Match "1"]\n[Game 1 "ID: 1."]\n1. White 3:3 bar/22* 3/off');
    expect(log.games[0].entries.map(makeGameLine)).toEqual(['1. white 3:3 25/22 3/0']);
  });
});

describe('the shot file', () => {
  it('is read back', () => {
    const sequences = { white: seededSequence('w'), black: seededSequence('b') };
    expect(parseShotFile(makeShotFile(sequences))).toEqual(sequences);
  });

  it('and its archive are known by their names under any prefix', () => {
    expect(parseArchiveName('in/club_2_game_1042_dices (1).zip')).toBe(1042);
    expect(parseShotFileName('club_2_17_3_dices_raw (1).txt')).toEqual({ match: 17, game: 3 });
    expect(parseShotFileName('club_17_3_dices_raw/match.log')).toBeUndefined();
  });
});
