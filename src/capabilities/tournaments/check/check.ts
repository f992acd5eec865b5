// Checks a tournament's download without any server.
import { describeIssue, type SignedHead } from '../../../protocol/index.js';
import { CHAIN_START, linkViolation } from '../../../record/chain.js';
import { hasValidSignature, isPinned, keyIdOf } from '../../../record/head.js';
import { InputError, type Verdict } from '../../../verify/index.js';
import { parsePin } from '../../../verify/verify.js';
import { RECORD_FILE, RECORD_FORMAT, recordSchema, signedName } from '../protocol.js';
import { apply, VOID } from '../rules/apply.js';
import { type Act, type EventOf, eventSchema, type TournamentEvent } from '../rules/events.js';
import { faultOf } from '../rules/fault.js';
import { fixturesOf } from '../rules/schedule.js';
import { standingsOf } from '../rules/standings.js';
import { initialState, type Tournament } from '../rules/state.js';
import { checkMatch } from './check-match.js';
import { Failed, type FailureCode, type Remark } from './findings.js';
import { readJson, type Shelf } from './shelf.js';

export interface TournamentReport {
  readonly version: 1;
  readonly kind: 'tournament';
  /** `proved` needs a receipt of every match, and still leaves `acts` and `remarks` on somebody's word. */
  readonly verdict: Verdict;
  readonly name: string;
  readonly failure: {
    readonly code: FailureCode;
    readonly text: string;
    readonly subject: string;
    readonly detail: string | null;
  } | null;
  /** The entrants' names, by number from 1. */
  readonly names: readonly string[];
  readonly isFinished: boolean;
  readonly matches: number;
  /** How many of them a player's receipt proves. */
  readonly proved: number;
  readonly standings: readonly { readonly place: number; readonly name: string }[];
  readonly acts: readonly Act[];
  readonly remarks: readonly Remark[];
  /** The ids of the keys that signed, and the keys of the public logs. */
  readonly keys: readonly string[];
  readonly logKeys: readonly string[];
}

export interface CheckOptions {
  readonly pinnedKeys?: readonly string[] | undefined;
  onProgress?(share: number): void;
}

async function readRecord(
  shelf: Shelf,
): Promise<{ created: EventOf<'created'>; events: TournamentEvent[]; head: SignedHead }> {
  const unusable = (cause: string): InputError => new InputError('malformed', { file: RECORD_FILE, cause });
  const { data, error } = recordSchema.safeParse(await readJson(shelf, RECORD_FILE));
  if (error)
    throw unusable(
      `it is no tournament record of version ${RECORD_FORMAT.version} (${describeIssue(error)})`,
    );
  const events = data.events.map((event, index) => {
    const fault = eventSchema.safeParse(event).error;
    if (fault) throw unusable(`event ${index + 1} cannot be read (${describeIssue(fault)})`);
    return event as TournamentEvent;
  });
  const [created] = events;
  if (created?.type !== 'created') throw unusable('it does not begin at the start');
  return { created, events, head: data.head };
}

function subjectOf({ entrants, calls }: Tournament, event: TournamentEvent): string {
  const nameOf = (entrant: number): string => entrants[entrant - 1]?.name ?? `#${entrant}`;
  if (!('fixture' in event))
    return 'entrant' in event ? nameOf(event.entrant) : `#${event.seq} ${event.type}`;
  const called = event.type === 'called' ? event : calls.get(event.fixture)?.called;
  return called ? `${event.fixture}: ${nameOf(called.white)} – ${nameOf(called.black)}` : event.fixture;
}

class Inspection {
  readonly remarks: Remark[] = [];
  readonly keys = new Set<string>();
  readonly logKeys = new Set<string>();
  matches = 0;
  proved = 0;
  /** What is being looked at. */
  subject = RECORD_FILE;
  readonly state: Tournament;
  readonly #shelf: Shelf;
  readonly #pins: readonly string[];

  constructor(shelf: Shelf, state: Tournament, pins: readonly string[]) {
    this.#shelf = shelf;
    this.state = state;
    this.#pins = pins;
  }

  async take(event: TournamentEvent): Promise<void> {
    const { state } = this;
    this.subject = subjectOf(state, event);
    const fault = faultOf(state, event);
    if (fault) throw new Failed(fault);
    if (event.type === 'decided') await this.#checkResult(event);
    if (event.type === 'left') this.#remark('left');
    if (event.type === 'drawn') {
      const absent = state.entrants.filter(
        ({ hasEntered, isOut, randomness }) => hasEntered && !isOut && !randomness,
      );
      if (absent.length > 0) this.#remark('not-checked-in', absent.map(({ name }) => name).join(', '));
    }
    apply(state, event);
  }

  /** After the rules, which name a change better than a broken hash does. */
  checkSeal(events: readonly TournamentEvent[], head: SignedHead): void {
    for (const [index, event] of events.entries()) {
      this.subject = `#${index + 1} ${event.type}`;
      if (event.seq !== index + 1 || linkViolation(events[index - 1]?.hash ?? CHAIN_START, event))
        throw new Failed('broken-chain');
    }
    this.subject = RECORD_FILE;
    const { seq, hash } = this.state.last;
    if (!hasValidSignature({ ...head, match: signedName(this.state.created.id), seq, hash }))
      throw new Failed('bad-signature');
    if (this.#pins.length > 0 && !isPinned(head.key, this.#pins))
      throw new Failed('unpinned-key', keyIdOf(head.key));
    this.keys.add(keyIdOf(head.key));
  }

  async #checkResult(decided: EventOf<'decided'>): Promise<void> {
    const { match, how, winner } = decided;
    if (VOID.includes(how)) this.#remark('void');
    if (match === null) {
      if (!(winner === null ? ['no-show', 'cancelled'] : ['walkover']).includes(how))
        throw new Failed('unplayed-result');
      if (how !== 'cancelled') this.#remark('walkover');
      return;
    }
    const { isProved, isWhole, keys, logKey } = await checkMatch(
      this.#shelf,
      this.state,
      decided,
      this.#pins,
    );
    this.matches++;
    for (const key of keys) this.keys.add(key);
    this.proved += Number(isProved);
    if (!isWhole) this.#remark('match-in-part');
    if (logKey) this.logKeys.add(logKey);
    else this.#remark('not-logged');
  }

  #remark(code: Remark['code'], subject = this.subject): void {
    this.remarks.push({ code, subject });
  }
}

/** Rejects with an `InputError` when the files allow no verdict. */
export async function checkTournament(
  shelf: Shelf,
  { pinnedKeys = [], onProgress }: CheckOptions = {},
): Promise<TournamentReport> {
  const pins = pinnedKeys.map(parsePin);
  const { created, events, head } = await readRecord(shelf);
  const inspection = new Inspection(shelf, initialState(created), pins);
  let failure: TournamentReport['failure'] = null;
  try {
    for (const event of events.slice(1)) {
      await inspection.take(event);
      onProgress?.(event.seq / events.length);
    }
    inspection.checkSeal(events, head);
  } catch (error) {
    if (!(error instanceof Failed)) throw error;
    failure = { code: error.code, text: error.message, subject: inspection.subject, detail: error.detail };
  }
  const { state, remarks, matches, proved, keys, logKeys } = inspection;
  const names = state.entrants.map(({ name }) => name);
  const isProved = matches > 0 && proved === matches && !remarks.some(({ code }) => code === 'not-logged');
  const isFinished = !failure && state.stage === 'finished';
  const standings = isFinished ? standingsOf(state, fixturesOf(state)) : [];
  return {
    version: 1,
    kind: 'tournament',
    name: state.terms.name,
    failure,
    names,
    isFinished,
    matches,
    proved,
    remarks,
    verdict: failure ? 'failed' : isProved && isFinished ? 'proved' : 'consistent',
    standings: standings.map(({ place, entrant }) => ({ place, name: names[entrant - 1] ?? '' })),
    acts: state.acts,
    keys: [...keys],
    logKeys: [...logKeys],
  };
}
