import { checkerMovesOf, makeNotation, makePlace, type PlaceWords } from '../../formats/notation.js';
import type { Call, DrawRound, GameStory, TurnTaken } from '../../formats/story.js';
import {
  decidingDice,
  type GameResult,
  type MatchState,
  positionOf,
  type Table,
} from '../../game/match/index.js';
import {
  type BySeat,
  SEATS,
  type Side,
  type Step,
  type Variant,
  type WinValue,
} from '../../game/rules/index.js';
import type { Hindrance, MoveDraft } from './draft.js';
import type { TableText } from './text.js';

export type Names = BySeat<string>;

export function namesOf({ white, black }: Pick<MatchState, 'white' | 'black'>): Names {
  return { white: white.name, black: black?.name ?? '…' };
}

export function winName(t: TableText, variant: Variant, value: WinValue): string {
  return t(variant === 'backgammon' ? 'winBackgammon' : 'winNardy', { value: String(value) });
}

export function describeResult(t: TableText, names: Names, { winner, points, by }: GameResult): string {
  return t('gameWon', { name: names[winner], points, by });
}

export function describeEnd(t: TableText, names: Names, { end }: Pick<GameStory, 'end'>): string | undefined {
  if (!end) return undefined;
  return end === 'annulled' ? t('gameAnnulled') : describeResult(t, names, end);
}

export function describeDraw(t: TableText, names: Names, { throws }: DrawRound): string {
  const { white, black } = decidingDice(throws);
  return white === black ? t('drawTie') : t('drawWon', { name: names[white > black ? 'white' : 'black'] });
}

export function wordsOf(t: TableText): PlaceWords {
  return { bar: t('bar'), off: t('off') };
}

/** A play of the seat that is on turn, such as "24/18 13/9*". */
export function notation(t: TableText, table: Table, steps: readonly Step[]): string {
  return makeNotation(table.variant, positionOf(table, table.turn), steps, wordsOf(t)) || t('noMove');
}

export function describeCall(t: TableText, call: Call): string {
  const { cube, variant } = call.before;
  if (call.type === 'doubled') return t('doubled', { value: (cube?.value ?? 1) * 2 });
  if (call.type === 'resignation-offered')
    return t('offeredResignation', { win: winName(t, variant, call.value) });
  return t(call.type);
}

/** An action as a screen reader should say it. */
export function speak(t: TableText, names: Names, action: TurnTaken | Call): string {
  const name = names[action.seat];
  if (action.type !== 'turn') return `${name}: ${describeCall(t, action)}.`;
  if (!action.steps) return t('sayRoll', { name, first: action.dice[0], second: action.dice[1] });
  // In words, since a screen reader passes over a star and reads 13/7 as a fraction or a date.
  const { before, seat, steps } = action;
  const words = wordsOf(t);
  const spoken = checkerMovesOf(before.variant, positionOf(before, seat), steps).map(
    ({ from, landings, count }) => {
      const way = landings.map(({ place, hits }) =>
        t(hits ? 'sayHit' : 'sayLanding', { to: makePlace(place, words) }),
      );
      return t('sayMove', { from: makePlace(from, words), way: way.join(' '), count });
    },
  );
  return `${name}: ${spoken.join(', ') || t('noMove')}.`;
}

export function describePosition(t: TableText, names: Names, sides: BySeat<Side>): string {
  const describe = (side: Side): string =>
    [...side.entries()]
      .filter(([, count]) => count > 0)
      .map(([place, count]) => t('sayStack', { count, place: makePlace(place, wordsOf(t)) }))
      .reverse()
      .join(', ');
  return `${t('board')}. ${SEATS.map((seat) => `${names[seat]}: ${describe(sides[seat])}.`).join(' ')}`;
}

export function describeHindrances(t: TableText, draft: MoveDraft, hindrances: readonly Hindrance[]): string {
  const [first, second] = hindrances;
  if (draft.options.length === 0) return t('turnComplete');
  if (!first) return t('cannotMove', { reason: t('no-such-die') });
  if (!second || first.obstacle === second.obstacle) return t('cannotMove', { reason: t(first.obstacle) });
  return hindrances.map(({ die, obstacle }) => t('cannotMoveDie', { die, reason: t(obstacle) })).join(' ');
}
