import { makeThrow } from '../../dice/index.js';
import { isTableEvent } from '../../match/index.js';
import type { ChainedEvent, Note } from '../../protocol/index.js';
import { bySeat } from '../../rules/index.js';
import { makeMove, makeScore } from '../../texts/game-line.js';
import { printable } from './finding.js';
import type { TimelineItem } from './protocol.js';
import type { LogRow } from './stored-log.js';

type Told = [kind: TimelineItem['kind'], text: string];

function tellTable(event: ChainedEvent): string {
  switch (event.type) {
    case 'drawn':
      return `the draw is ${event.throws.map(makeThrow).join(' against ')}`;
    case 'thrown':
      return `${event.seat} rolls ${makeThrow(event.dice)}`;
    case 'played':
      return `${event.seat} plays ${makeMove(event.steps)}`;
    case 'resignation-offered':
      return `${event.seat} offers to resign for ${event.value}`;
    default:
      return `${'seat' in event ? `${event.seat}: ` : ''}${event.type.replace('-', ' ')}`;
  }
}

function tellEvent(event: ChainedEvent): Told {
  switch (event.type) {
    case 'match-created':
      return [
        'match',
        `${event.white.name} creates the match; the password's hash is ${event.terms.passwordHash}`,
      ];
    case 'player-joined':
      return ['match', `${event.black.name} joins`];
    case 'game-opened':
      return ['match', `game ${event.game} opens, as number ${event.gameId} of the site`];
    case 'game-started':
      return ['match', 'play starts'];
    case 'game-ended':
      return ['match', `${event.winner} wins ${event.points} by ${event.by}: ${makeScore(event.score)}`];
    case 'game-annulled':
      return ['match', 'the game is annulled, because a sequence ran out'];
    case 'match-resigned':
      return ['match', `${event.seat} resigns the match`];
    case 'match-aborted':
      return ['match', `an admin aborts the match: ${event.reason}`];
    case 'match-ended':
      return [
        'match',
        `the match ends (${event.reason}): ${event.winner ?? 'nobody'} wins, ${makeScore(event.score)}`,
      ];
    case 'committed':
      return ['dice', `${event.seat} commits to ${event.commitment}`];
    case 'uploaded':
      return ['dice', `${event.seat} uploads the sequence`];
    case 'archive-sealed':
      return ['dice', `${event.name} is sealed, with SHA-256 ${event.sha256}`];
    case 'offset-picked':
      return ['dice', `${event.seat} picks offset ${event.offset}`];
    case 'ready':
      return ['dice', `${event.seat} is ready at white ${event.offsets.white}, black ${event.offsets.black}`];
    case 'offsets-frozen':
      return ['dice', `the offsets freeze at white ${event.offsets.white}, black ${event.offsets.black}`];
    case 'revealed':
      return ['play', `${event.seat} reveals ${event.share}`];
    default:
      return [isTableEvent(event) ? 'play' : 'dice', tellTable(event)];
  }
}

function tellNote(note: Note): Told {
  switch (note.type) {
    case 'chat':
      return ['chat', `${note.seat} says: ${note.text}`];
    case 'connected':
      return ['presence', `${note.seat} connects`];
    case 'disconnected':
      return ['presence', `${note.seat} disconnects`];
    case 'archive-downloaded':
      return ['presence', `${note.seat} downloads the archive of game ${note.game}`];
    case 'rematch-offered':
      return ['presence', `${note.seat} offers a rematch`];
    case 'rematch-created':
      return ['presence', `the rematch is ${note.id}`];
  }
}

function tell({ event, note }: LogRow): Told {
  if (!event) return note ? tellNote(note) : ['damaged', 'this row cannot be read'];
  const [kind, text] = tellEvent(event);
  if (!event.paused) return [kind, text];
  // An outage matters to a complaint about the clock, so it is not hidden with the moves.
  return ['match', `${text}, after the server was down for ${Math.round(event.paused / 1000)} s`];
}

const LATEST_DATE = 8.64e15;

export function timelineOf(rows: readonly LogRow[]): TimelineItem[] {
  return rows.map((row) => {
    const { position, seq, event, note, head, state } = row;
    const [kind, text] = tell(row);
    const at = (event ?? note)?.at ?? null;
    const clocks = event && state?.clocks;
    return {
      ...{ position, seq, kind, text: printable(text), signed: head !== undefined },
      at: at !== null && at <= LATEST_DATE ? at : null,
      clocks: clocks ? bySeat((seat) => clocks[seat].reserve) : null,
    };
  });
}
