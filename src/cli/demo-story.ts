import type { MatchClient } from '../entry/client.js';
import {
  isSealed,
  makeThrow,
  type OnlineScheme,
  schemeOf,
  startPlaces,
  throwAt,
} from '../game/dice/index.js';
import { advance, type MatchState } from '../game/match/index.js';
import type { ChainedEvent, EventOf } from '../game/protocol/index.js';
import { SEATS, type Throw } from '../game/rules/index.js';
import { printable } from './terminal.js';

const short = (hash: string | null): string => `${hash?.slice(0, 16)}…`;

const PLANS: Record<OnlineScheme, string> = {
  sealed:
    'Before each game, both players make 1,000 throws of their own and lock them, even from the server.\n' +
    'At each roll both open their next throw, and the two are added. So nobody knows a throw in advance.',
  classic: 'Before each game, both players make 1,000 throws. Each then rolls from their own.',
  mixed: 'Before each game, both players make 1,000 throws. Each roll adds the next throw of both.',
  live: 'At each roll both players reveal a secret that they fixed earlier, and the dice are made from the two.',
};

/** Where a sealed throw came from, such as "white's #8 is 3:1, black's #6 is 3:5". `back` counts from the latest. */
function halvesOf({ dice }: MatchState, back: number): string | undefined {
  if (!isSealed(dice) || !dice.places) return undefined;
  const { places, opened } = dice;
  const halves = SEATS.map((seat) => {
    const half = throwAt(opened[seat], places[seat] - back);
    return `${seat}'s #${places[seat] - back} is ${half && makeThrow(half)}`;
  });
  return halves.join(', ');
}

function drawLines({ throws }: EventOf<'drawn'>, state: MatchState, isFirst: boolean): string[] {
  const sum = (dice: Throw, index: number): string[] => {
    const halves = halvesOf(state, throws.length - index);
    return halves ? [`  Both open a throw: ${halves}, which makes ${makeThrow(dice)}`] : [];
  };
  const sums = throws.flatMap(sum);
  const rule = "  (For each die: add white's and black's, divide by 6, and add 1 to the remainder.)";
  const { phase, turn } = state.table;
  return [
    ...sums,
    ...(isFirst && sums.length > 0 ? [rule] : []),
    `  Who starts: ${throws.map(makeThrow).join(' against ')}, ${phase === 'draw' ? 'a tie' : turn}`,
  ];
}

function turnLine({ seat, steps }: EventOf<'played'>, before: MatchState): string {
  const { roll, turnsPlayed, variant } = before.table;
  const move = steps.map((step) => step.join('/')).join(' ') || 'cannot move';
  const line = `  ${String(turnsPlayed + 1).padStart(3)}. ${seat} ${roll && makeThrow(roll)} ${move}`;
  const isFromDraw = turnsPlayed === 0 && variant === 'backgammon';
  const halves = !isFromDraw && halvesOf(before, 1);
  return halves ? `${line.padEnd(42)} ${halves}` : line;
}

function lineFor(event: ChainedEvent, { terms }: MatchState): string | undefined {
  switch (event.type) {
    case 'match-created':
      return [
        `Match ${terms.number}: ${terms.variant} to ${terms.length}, ${terms.dice} dice.`,
        terms.dice === 'seeded' ? '' : PLANS[terms.dice],
        `The server makes a password, and keeps it secret until the end. Its hash is ${short(terms.passwordHash)}`,
      ].join('\n');
    case 'game-opened':
      return `\nGame ${event.game}${event.crawford ? ' (Crawford)' : ''}`;
    case 'committed':
      return `  ${event.seat} publishes a hash of its dice, and so can no longer change them: ${short(event.commitment)}`;
    case 'uploaded':
      return schemeOf(terms.dice).locksSequences
        ? `  ${event.seat} uploads its throws in a file that only its own key opens`
        : `  ${event.seat} uploads its throws`;
    case 'archive-sealed':
      return `  Archive locked with the password, and downloaded by both: ${printable(event.name)}, SHA-256 ${short(event.sha256)}`;
    case 'offset-picked':
      return `  ${event.seat} picks offset ${event.offset}, like cutting a deck`;
    case 'offsets-frozen': {
      const { white, black } = event.offsets;
      const start = startPlaces(event.offsets);
      return `  Offsets frozen at white ${white}, black ${black}: white starts at throw ${start.white}, black at ${start.black}`;
    }
    case 'doubled':
    case 'took':
    case 'dropped':
      return `       ${event.seat} ${event.type}`;
    case 'game-ended':
      return `  ${event.winner} wins ${event.points} by ${event.by}. Score ${event.score.white}-${event.score.black}`;
    case 'game-annulled':
      return '  A sequence ran out: the game is annulled';
    case 'key-given':
      return `  Game ${event.game} is over, so ${event.seat} gives up the key to its file: ${event.fileKey}`;
    case 'match-ended':
      return `\nMatch over (${event.reason}), winner: ${event.winner ?? 'none'}.\nPassword released: ${printable(String(event.password))}\nNow anyone can open the archives, and check every throw:`;
    default:
      return undefined;
  }
}

/** Prints a match as one client sees it happen. */
export function narrate(client: MatchClient): void {
  let state: MatchState | undefined;
  let hasDrawn = false;
  const catchUp = (): void => {
    for (const event of client.view.events.slice(state?.seq)) {
      const before = state;
      state = advance(state, event);
      if (event.type === 'played' && before) console.log(turnLine(event, before));
      if (event.type === 'drawn') console.log(drawLines(event, state, !hasDrawn).join('\n'));
      hasDrawn ||= event.type === 'drawn';
      const line = lineFor(event, state);
      if (line) console.log(line);
    }
  };
  client.subscribe(catchUp);
  catchUp();
}
