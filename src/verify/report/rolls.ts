import type { DrawRound, TurnTaken } from '../../formats/story.js';
import { NO_SOURCE } from '../../game/dice/index.js';
import { evolveTable } from '../../game/match/index.js';
import { bySeat, rulesOf, SEATS } from '../../game/rules/index.js';
import type { GameFindings } from '../findings.js';
import type { Roll } from './report.js';

/** Every throw and turn of a game, each with where its dice came from and the board after it. */
export function rollsOf({ story, lines, blindFrom = Number.POSITIVE_INFINITY }: GameFindings): Roll[] {
  const start = bySeat(() => rulesOf(story.table.variant).start);
  const whereIs = (seq: number): Pick<Roll, 'seq' | 'line'> =>
    lines ? { seq: null, line: lines.get(seq) ?? null } : { seq, line: null };

  const drawRolls = ({ seq, throws, sources }: DrawRound, round: number): Roll[] =>
    throws.map((dice, index) => {
      const seat = throws.length === 1 ? null : (SEATS[index] ?? null);
      return {
        kind: 'draw',
        number: round + 1,
        seat,
        dice,
        fromDraw: false,
        ...whereIs(seq),
        ...(sources[index] ?? NO_SOURCE),
        steps: null,
        board: start,
        cube: story.table.cube && { value: 1, owner: null },
      };
    });

  const turnRoll = ({ seq, number, seat, dice, source, steps, before }: TurnTaken): Roll => {
    const isSeen = number < blindFrom;
    const after = steps ? evolveTable(before, { type: 'played', seat, steps }) : before;
    return {
      kind: 'turn',
      number,
      seat,
      dice,
      fromDraw: source === null,
      ...whereIs(seq),
      ...(source ?? NO_SOURCE),
      steps: isSeen ? steps : null,
      board: isSeen ? after.sides : null,
      cube: before.cube,
    };
  };

  const turns = story.actions.filter((action) => action.type === 'turn');
  return [...story.draw.flatMap(drawRolls), ...turns.map(turnRoll)];
}
