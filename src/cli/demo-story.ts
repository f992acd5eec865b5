import type { MatchClient } from '../client/index.js';
import { makeThrow, startPlaces } from '../dice/index.js';
import { advance, type MatchState } from '../match/index.js';
import type { ChainedEvent } from '../protocol/index.js';
import { printable } from './terminal.js';

const short = (hash: string | null): string => `${hash?.slice(0, 16)}…`;

function lineFor(event: ChainedEvent, { terms, table }: MatchState): string | undefined {
  switch (event.type) {
    case 'match-created':
      return (
        `Match ${terms.number}: ${terms.variant} to ${terms.length}, ${terms.dice} dice.\n` +
        `The password is fixed, and secret until the end. Its hash is ${short(terms.passwordHash)}`
      );
    case 'game-opened':
      return `\nGame ${event.game}${event.crawford ? ' (Crawford)' : ''}`;
    case 'committed':
      return `  ${event.seat} commits to its dice: ${short(event.commitment)}`;
    case 'archive-sealed':
      return `  Archive locked: ${printable(event.name)}, SHA-256 ${short(event.sha256)}`;
    case 'offset-picked':
      return `  ${event.seat} picks offset ${event.offset}`;
    case 'offsets-frozen': {
      const { white, black } = event.offsets;
      const start = startPlaces(event.offsets);
      return `  Offsets frozen at white ${white}, black ${black}: white starts at throw ${start.white}, black at ${start.black}`;
    }
    case 'drawn':
      return `  Who starts: ${event.throws.map(makeThrow).join(' against ')}, ${table.phase === 'draw' ? 'a tie' : table.turn}`;
    case 'doubled':
    case 'took':
    case 'dropped':
      return `       ${event.seat} ${event.type}`;
    case 'game-ended':
      return `  ${event.winner} wins ${event.points} by ${event.by}. Score ${event.score.white}-${event.score.black}`;
    case 'game-annulled':
      return '  A sequence ran out: the game is annulled';
    case 'match-ended':
      return `\nMatch over (${event.reason}), winner: ${event.winner ?? 'none'}.\nPassword released: ${printable(String(event.password))}`;
    default:
      return undefined;
  }
}

/** Prints a match as one client sees it happen. */
export function narrate(client: MatchClient): void {
  let state: MatchState | undefined;
  const catchUp = (): void => {
    for (const event of client.view.events.slice(state?.seq)) {
      const roll = state?.table.roll;
      state = advance(state, event);
      if (event.type === 'played' && roll) {
        const steps = event.steps.map((step) => step.join('/')).join(' ') || 'cannot move';
        console.log(
          `  ${String(state.table.turnsPlayed).padStart(3)}. ${event.seat} ${makeThrow(roll)} ${steps}`,
        );
      }
      const line = lineFor(event, state);
      if (line) console.log(line);
    }
  };
  client.subscribe(catchUp);
  catchUp();
}
