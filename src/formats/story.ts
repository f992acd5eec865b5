import { afterThrows, type DiceState, schemeOf, type ThrowSource } from '../game/dice/index.js';
import { advance, type GameResult, type MatchState, rollersOf, type Table } from '../game/match/index.js';
import type { MatchEvent, TableEvent } from '../game/protocol/index.js';
import type { BySeat, Seat, Step, Throw } from '../game/rules/index.js';

export interface DrawRound {
  readonly seq: number;
  readonly throws: readonly Throw[];
  /** One for each throw. */
  readonly sources: readonly ThrowSource[];
}

export interface TurnTaken {
  readonly type: 'turn';
  /** The event that brought the dice. */
  readonly seq: number;
  /** Turns count from 1 in each game. */
  readonly number: number;
  readonly seat: Seat;
  readonly dice: Throw;
  /** Null for an opening turn that is played with the dice of the draw. */
  readonly source: ThrowSource | null;
  /** Null until the roll is played, which it may never be. */
  steps: readonly Step[] | null;
  readonly before: Table;
}

/** A use of the cube, or an offer to resign and its answer. */
export type Call = Exclude<TableEvent, { type: 'drawn' | 'thrown' | 'played' }> & {
  readonly seq: number;
  readonly before: Table;
};

/** One game in the order a person would tell it, for logs, move lists and replays. */
export interface GameStory {
  readonly game: number;
  readonly gameId: number;
  readonly scoreBefore: BySeat<number>;
  /** The keys to the players' locked files, as far as they were given. */
  readonly keys: Partial<Record<Seat, string>>;
  readonly draw: DrawRound[];
  readonly actions: (TurnTaken | Call)[];
  /** The table and the dice as they last stood. */
  table: Table;
  dice: DiceState;
  /** Null while the game runs, and for one that the end of the match cut off. */
  end: GameResult | 'annulled' | null;
}

export interface MatchStory {
  readonly state: MatchState;
  readonly games: readonly GameStory[];
}

/** Of the throws that are due next. */
function sourcesOf(state: MatchState): ThrowSource[] {
  const rollers = rollersOf(state);
  return rollers.map((roller, index) =>
    schemeOf(state.dice.scheme).sourceOf(afterThrows(state.dice, rollers.slice(0, index)), roller),
  );
}

function tell(story: GameStory, event: MatchEvent, before: MatchState, after: MatchState): void {
  const { seq } = event;
  const addTurn = (source: ThrowSource | null): void => {
    const { turn: seat, roll: dice, turnsPlayed } = after.table;
    if (!dice) return;
    story.actions.push({
      type: 'turn',
      seq,
      number: turnsPlayed + 1,
      seat,
      dice,
      source,
      steps: null,
      before: after.table,
    });
  };
  switch (event.type) {
    case 'drawn':
      story.draw.push({ seq, throws: event.throws, sources: sourcesOf(before) });
      addTurn(null);
      break;
    case 'thrown':
      addTurn(sourcesOf(before)[0] ?? null);
      break;
    case 'played': {
      const turn = story.actions.findLast((action) => action.type === 'turn');
      if (turn) turn.steps = event.steps;
      break;
    }
    case 'doubled':
    case 'took':
    case 'dropped':
    case 'resignation-offered':
    case 'resignation-accepted':
    case 'resignation-declined':
      story.actions.push({ ...event, before: before.table });
      break;
    case 'game-ended':
      story.end = after.table.result;
      break;
    case 'game-annulled':
      story.end = 'annulled';
      break;
  }
  story.table = after.table;
  story.dice = after.dice;
}

/** Retells events without judging them. */
export function storyOf(events: readonly MatchEvent[]): MatchStory {
  const games: GameStory[] = [];
  let state: MatchState | undefined;
  for (const event of events) {
    const before = state;
    state = advance(before, event);
    if (event.type === 'game-opened') {
      const { game, gameId, score, table, dice } = state;
      games.push({
        game,
        gameId,
        scoreBefore: score.points,
        keys: {},
        draw: [],
        actions: [],
        table,
        dice,
        end: null,
      });
    }
    if (event.type === 'key-given')
      Object.assign(games[event.game - 1]?.keys ?? {}, { [event.seat]: event.fileKey });
    const story = games.at(-1);
    if (story && before) tell(story, event, before, state);
  }
  if (!state) throw new RangeError('A match has at least one event.');
  return { state, games };
}
