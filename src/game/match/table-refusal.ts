import type { Refusal, TableEvent } from '../protocol/index.js';
import { OBSTACLES, playObstacle, rulesOf, type Seat, type Step, type WinValue } from '../rules/index.js';
import { actorOf, positionOf, type Table } from './table.js';

type Stage = Table['phase'] | 'resignation';

const STAGE_OF_EVENT: Record<Exclude<TableEvent['type'], 'resignation-offered'>, Stage> = {
  drawn: 'draw',
  thrown: 'roll',
  doubled: 'roll',
  played: 'move',
  took: 'doubled',
  dropped: 'doubled',
  'resignation-accepted': 'resignation',
  'resignation-declined': 'resignation',
};

const TASK_OF_STAGE = {
  roll: 'roll',
  move: 'play the roll',
  doubled: 'take or drop',
  resignation: 'answer the offer to resign',
} as const;

function stageOf(table: Table): Stage {
  return table.resignation ? 'resignation' : table.phase;
}

function outOfTurn(table: Table): Refusal {
  const stage = stageOf(table);
  if (stage === 'over') return { code: 'out-of-turn', message: 'The game is over.' };
  const awaited = stage === 'draw' ? 'the draw' : `${actorOf(table)} to ${TASK_OF_STAGE[stage]}`;
  return { code: 'out-of-turn', message: `The game waits for ${awaited}.` };
}

function cubeObstacle({ cube, crawford, turnsPlayed, away }: Table, seat: Seat): string | undefined {
  if (!cube) return 'This match is played without the cube.';
  if (crawford) return 'Nobody may double in the Crawford game.';
  if (turnsPlayed === 0) return 'Nobody may double before the first move.';
  if (cube.owner && cube.owner !== seat) return `The cube belongs to ${cube.owner}.`;
  return cube.value >= away[seat] ? `The cube is dead: a win already gives ${seat} the match.` : undefined;
}

function offerRefusal(table: Table, seat: Seat, value: WinValue): Refusal | undefined {
  const stage = stageOf(table);
  if (stage !== 'roll' && stage !== 'move') return outOfTurn(table);
  if (value > rulesOf(table.variant).highestWin) {
    return { code: 'malformed', message: `There is no ${value}-fold win in ${table.variant}.` };
  }
  // An offer starts the opponent's clock, so it may not be repeated at will.
  return table.hasOffered[seat]
    ? { code: 'limit-reached', message: 'A player may offer to resign once a turn.' }
    : undefined;
}

function playRefusal(table: Table, steps: readonly Step[]): Refusal | undefined {
  const obstacle =
    table.roll && playObstacle(table.variant, positionOf(table, table.turn), table.roll, steps);
  return obstacle ? { code: 'illegal-play', message: `Illegal play: ${OBSTACLES[obstacle]}.` } : undefined;
}

/** Why the rules do not allow this event now. The values of the dice are not judged here. */
export function tableRefusal(table: Table, event: TableEvent): Refusal | undefined {
  if (event.type === 'resignation-offered') return offerRefusal(table, event.seat, event.value);
  if (stageOf(table) !== STAGE_OF_EVENT[event.type]) return outOfTurn(table);
  if (event.type !== 'drawn' && event.seat !== actorOf(table)) return outOfTurn(table);
  if (event.type === 'played') return playRefusal(table, event.steps);
  const message = event.type === 'doubled' ? cubeObstacle(table, event.seat) : undefined;
  return message ? { code: 'cube-not-available', message } : undefined;
}

export function mayDouble(table: Table, seat: Seat): boolean {
  return !tableRefusal(table, { type: 'doubled', seat });
}
