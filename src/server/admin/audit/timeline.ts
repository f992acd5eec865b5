import type { TimelineItem } from '../../../api/audit.js';
import { auditText, isPhraseCode, type Phrase, phrase, say } from '../../../api/audit-wording/phrase.js';
import { makeMove, makeScore } from '../../../formats/game-line.js';
import { makeThrow } from '../../../game/dice/index.js';
import { isTableEvent, type MatchResult } from '../../../game/match/index.js';
import type { ChainedEvent, EventOf, Note } from '../../../game/protocol/index.js';
import { bySeat } from '../../../game/rules/index.js';
import type { LogRow } from './stored-log.js';

const LATEST_DATE = 8.64e15;
const OF_THE_DICE = [
  'committed',
  'uploaded',
  'archive-sealed',
  'offset-picked',
  'ready',
  'offsets-frozen',
  'key-given',
];

/** Most phrases take their values straight from the fields of the same names. */
function fromFields(told: ChainedEvent | Note, worked: Phrase['values'] = {}): Phrase {
  if (!isPhraseCode(told.type)) return phrase('verbatim', { text: told.type });
  const fields: Record<string, unknown> = { ...told, ...worked };
  const names = auditText.en[told.type].match(/\w+(?=\})/g) ?? [];
  return phrase(told.type, Object.fromEntries(names.map((name) => [name, String(fields[name])])));
}

function tellEnd(event: ChainedEvent & EventOf<'match-ended'>, { winner, reason }: MatchResult): Phrase {
  return fromFields(event, { winner: winner ?? 'nobody', ending: reason, score: makeScore(event.score) });
}

export function tellEvent(event: ChainedEvent): Phrase {
  switch (event.type) {
    case 'match-created':
      return fromFields(event, { name: event.white.name, hash: String(event.terms.passwordHash) });
    case 'player-joined':
      return fromFields(event, { name: event.black.name });
    case 'game-ended':
      return fromFields(event, { winner: event.winner ?? 'nobody', score: makeScore(event.score) });
    case 'match-ended':
      return tellEnd(event, event);
    case 'match-decided':
      return fromFields(event, { winner: event.winner ?? 'nobody', ending: event.reason });
    case 'revealed':
      return event.throws ? phrase('opened', { seat: event.seat, throws: event.throws }) : fromFields(event);
    case 'ready':
    case 'offsets-frozen':
      return fromFields(event, event.offsets);
    case 'drawn':
      return fromFields(event, { throws: event.throws.map(makeThrow).join(' – ') });
    case 'thrown':
      return fromFields(event, { dice: makeThrow(event.dice) });
    case 'played':
      if (event.steps.length === 0) return phrase('passed', { seat: event.seat });
      return fromFields(event, { move: makeMove(event.steps) });
    default:
      return fromFields(event);
  }
}

function kindOf(event: ChainedEvent): TimelineItem['kind'] {
  if (isTableEvent(event) || event.type === 'revealed') return 'play';
  return OF_THE_DICE.includes(event.type) ? 'dice' : 'match';
}

/** The last event of a match that is lost by backing out says only that it was cancelled. */
function tellAsItCounts(event: ChainedEvent, result: MatchResult | null | undefined): Phrase {
  return event.type === 'match-ended' && result ? tellEnd(event, result) : tellEvent(event);
}

function tell({ event, note, state }: LogRow): Pick<TimelineItem, 'kind' | 'phrases'> {
  if (note) return { kind: note.type === 'chat' ? 'chat' : 'presence', phrases: [fromFields(note)] };
  if (!event) return { kind: 'damaged', phrases: [phrase('unreadable')] };
  const told = tellAsItCounts(event, state?.result);
  if (!event.paused) return { kind: kindOf(event), phrases: [told] };
  // An outage matters to a complaint about the clock, so it is not hidden with the moves.
  const outage = phrase('after-outage', { seconds: Math.round(event.paused / 1000) });
  return { kind: 'match', phrases: [told, outage] };
}

export function timelineOf(rows: readonly LogRow[]): TimelineItem[] {
  return rows.map((row) => {
    const { position, seq, event, note, head, state } = row;
    const { kind, phrases } = tell(row);
    const at = (event ?? note)?.at ?? null;
    const clocks = event && state?.clocks;
    return {
      ...{ position, seq, kind, text: say(phrases), phrases, signed: head !== undefined },
      at: at !== null && at <= LATEST_DATE ? at : null,
      clocks: clocks ? bySeat((seat) => clocks[seat].reserve) : null,
    };
  });
}
