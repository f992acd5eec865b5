import type { Call, DrawRound, GameStory, TurnTaken } from '../../formats/story.js';
import { decidingDice, type GameResult, type MatchState } from '../../game/match/index.js';
import {
  BAR,
  type BySeat,
  OFF,
  SEATS,
  type Side,
  type Variant,
  type WinValue,
} from '../../game/rules/index.js';
import type { Hindrance } from './draft.js';
import { namedSteps } from './position.js';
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

/** Such as "24/18 13/9*". */
export function notation(t: TableText, turn: TurnTaken): string {
  if (turn.steps?.length === 0) return t('noMove');
  const steps = namedSteps(turn, { bar: t('bar'), off: t('off') });
  return steps.map(({ from, to, hits }) => `${from}/${to}${hits ? '*' : ''}`).join(' ');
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
  const steps = namedSteps(action, { bar: t('bar'), off: t('off') });
  const spoken = steps.map(({ from, to, hits }) => t(hits ? 'sayHit' : 'sayStep', { from, to }));
  return `${name}: ${spoken.join(', ') || t('noMove')}.`;
}

export function describePosition(t: TableText, names: Names, sides: BySeat<Side>): string {
  const placeName = (place: number): string =>
    place === BAR ? t('bar') : place === OFF ? t('off') : String(place);
  const describe = (side: Side): string =>
    [...side.entries()]
      .filter(([, count]) => count > 0)
      .map(([place, count]) => t('sayStack', { count, place: placeName(place) }))
      .reverse()
      .join(', ');
  return `${t('board')}. ${SEATS.map((seat) => `${names[seat]}: ${describe(sides[seat])}.`).join(' ')}`;
}

export function describeHindrances(t: TableText, hindrances: readonly Hindrance[]): string {
  const [first, second] = hindrances;
  if (!first) return t('turnComplete');
  if (!second || first.obstacle === second.obstacle) return t('cannotMove', { reason: t(first.obstacle) });
  return hindrances.map(({ die, obstacle }) => t('cannotMoveDie', { die, reason: t(obstacle) })).join(' ');
}
