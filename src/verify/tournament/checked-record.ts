import { RECORD_FILE, recordSchema, signedName, versionOf } from '../../api/tournaments.js';
import type { SignedHead } from '../../game/protocol/index.js';
import { FIRST_FAULT } from '../../game/protocol/index.js';
import { CHAIN_START, linkViolation } from '../../game/record/chain.js';
import { hasValidSignature, isPinned, keyIdOf } from '../../game/record/head.js';
import { apply, VOID } from '../../game/tournament/apply.js';
import { type EventOf, eventSchema, type TournamentEvent } from '../../game/tournament/events.js';
import { faultOf, playersOf } from '../../game/tournament/fault.js';
import { entrantOf, initialState, type Tournament } from '../../game/tournament/state.js';
import { unreadable } from '../input/input-error.js';
import { badFieldOf } from '../input/json.js';
import { changedWalkover } from './changed-walkover.js';
import { Failed, type FailureCode, type Remark } from './findings.js';

/** What the record says of a match that was played. Only the match's own history can confirm it. */
export interface ClaimedResult {
  readonly match: string;
  readonly subject: string;
  readonly called: EventOf<'called'>;
  readonly decided: EventOf<'decided'>;
}

function parseRecord(json: unknown): {
  created: EventOf<'created'>;
  events: TournamentEvent[];
  head: SignedHead;
} {
  const { data, error } = recordSchema.safeParse(json);
  if (error) throw unreadable(RECORD_FILE, 'no-tournament');
  const events = data.events.map((event, index) => {
    const fault = eventSchema.safeParse(event, FIRST_FAULT).error;
    if (fault) throw unreadable(RECORD_FILE, 'bad-field', { field: `events.${index}.${badFieldOf(fault)}` });
    return event as TournamentEvent;
  });
  const [created] = events;
  if (created?.type !== 'created') throw unreadable(RECORD_FILE, 'bad-field', { field: 'events.0' });
  if (data.version !== versionOf(events) && events.some(({ type }) => type === 'drawn'))
    throw unreadable(RECORD_FILE, 'bad-field', { field: 'version' });
  return { created, events, head: data.head };
}

function subjectOf(state: Tournament, event: TournamentEvent): string {
  const nameOf = (entrant: number): string => state.entrants[entrant - 1]?.name ?? `#${entrant}`;
  if (!('fixture' in event && event.fixture))
    return 'entrant' in event ? nameOf(event.entrant) : `#${event.seq} ${event.type}`;
  const players = event.type === 'called' ? [event.white, event.black] : playersOf(state, event.fixture);
  return players.length > 0 ? `${event.fixture}: ${players.map(nameOf).join(' – ')}` : event.fixture;
}

function seedsRemark(state: Tournament, seeds: readonly number[]): Remark {
  const players = seeds.map((seed) => entrantOf(state, seed));
  return state.named.order.length > 0
    ? { code: 'named-seeds', subject: players.map(({ name }) => name).join(', ') }
    : { code: 'rated-seeds', subject: players.map(({ name, rating }) => `${name} (${rating})`).join(', ') };
}

function unplayedFault(event: TournamentEvent): FailureCode | undefined {
  if (event.type !== 'decided' || event.match !== null) return undefined;
  const possible = event.winner === null ? ['no-show', 'cancelled'] : ['walkover'];
  return possible.includes(event.how) ? undefined : 'unplayed-result';
}

/**
 * A tournament's record as far as it is linked and keeps the rules. Making one checks it, and nothing from its
 * first failure on is in it.
 */
export class CheckedRecord {
  readonly state: Tournament;
  readonly results: ClaimedResult[] = [];
  readonly remarks: Remark[] = [];
  /** The id of the key that signs all of the file, its failure included. Empty if none does. */
  readonly signedBy: readonly string[];
  readonly failure: Failed | undefined;
  readonly #hashes: readonly string[];

  /** Throws an `InputError` for what is no record. */
  constructor(json: unknown, pins: readonly string[]) {
    const { created, events, head } = parseRecord(json);
    this.state = initialState(created);
    this.#hashes = events.map(({ hash }) => hash);
    const broken = events.find(
      (event, index) =>
        event.seq !== index + 1 || linkViolation(events[index - 1]?.hash ?? CHAIN_START, event),
    );
    const isSealed =
      head.match === signedName(created.id) &&
      head.seq === events.length &&
      head.hash === events.at(-1)?.hash &&
      hasValidSignature(head);
    const isTrusted = pins.length === 0 || isPinned(head.key, pins);
    this.signedBy = !broken && isSealed && isTrusted ? [keyIdOf(head.key)] : [];
    this.failure = this.#replay(events, broken);
    if (!isSealed) this.failure ??= new Failed('bad-signature', RECORD_FILE);
    if (!isTrusted) this.failure ??= new Failed('unpinned-key', RECORD_FILE, { detail: keyIdOf(head.key) });
  }

  /** Whether another record is this one, or an earlier download of it. */
  extends(other: CheckedRecord): boolean {
    const { seq, hash } = other.state.last;
    return !other.failure && this.#hashes[seq - 1] === hash;
  }

  #replay(events: readonly TournamentEvent[], broken: TournamentEvent | undefined): Failed | undefined {
    for (const [index, event] of events.entries()) {
      const subject = subjectOf(this.state, event);
      // The rules come first, because they name a change better than a broken link does.
      const fault = index > 0 ? (faultOf(this.state, event) ?? unplayedFault(event)) : undefined;
      const cause =
        (fault === 'wrong-pairing' || fault === 'wrong-standings') && changedWalkover(this.state, event);
      if (cause)
        return new Failed('other-walkover', subjectOf(this.state, cause), {
          detail: subject,
          signedBy: this.signedBy,
        });
      if (fault || event === broken)
        return new Failed(fault ?? 'broken-chain', subject, { signedBy: this.signedBy });
      this.#note(event, subject);
      apply(this.state, event);
    }
    return undefined;
  }

  #note(event: TournamentEvent, subject: string): void {
    const { state, remarks } = this;
    if (event.type === 'left') remarks.push({ code: 'left', subject });
    if (event.type === 'lapsed') remarks.push({ code: event.winner ? 'tried' : 'lapsed', subject });
    if (event.type === 'drawn') {
      if (event.seeds) remarks.push(seedsRemark(state, event.seeds));
      const absent = state.entrants.filter(
        ({ hasEntered, isOut, randomness }) => hasEntered && !isOut && !randomness,
      );
      if (absent.length > 0)
        remarks.push({ code: 'not-checked-in', subject: absent.map(({ name }) => name).join(', ') });
    }
    if (event.type !== 'decided') return;
    const { match, how, fixture } = event;
    const called = state.calls.get(fixture)?.called;
    if (VOID.includes(how)) remarks.push({ code: 'void', subject });
    if (called && match !== null) this.results.push({ match, subject, called, decided: event });
    else if (how !== 'cancelled') remarks.push({ code: state.terms.league ? 'missed' : 'walkover', subject });
  }
}
