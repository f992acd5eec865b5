import { diceWait, type MatchState, seatedPlayer, seatOnClock } from '../../../game/match/index.js';
import { opponentOf, SEATS, type Seat } from '../../../game/rules/index.js';
import type { Cancel } from '../../../platform/clock.js';
import { CALL_AFTER_MS, type Call, recipientOf } from '../../push/index.js';
import type { ReadonlyMatch } from '../authority/authority.js';
import type { LedgerView } from '../authority/ledger.js';
import type { PlayServices } from '../context.js';
import type { MatchRow } from '../store/change.js';

/** That a friend came and went is news for this long. */
const VISIT_MS = 2 * 60_000;

type Occasion = Required<Pick<Call, 'reason' | 'mark'>>;

function recipientAt(row: MatchRow, seat: Seat): string {
  return recipientOf(row[`${seat}Member`], row[`${seat}TokenHash`]);
}

export function isAtBoard({ seats }: LedgerView, seat: Seat): boolean {
  return seats[seat].holder?.hasLeft === false;
}

/** Whether the opponent has come since this seat left. Accepting an invitation is coming too. */
function hasFriendCome(ledger: LedgerView, seat: Seat, now: number): boolean {
  const { notes, seats, state } = ledger;
  const other = opponentOf(seat);
  if (isAtBoard(ledger, other) && !seats[seat].holder) return true;
  const [came, left] = [
    notes.findLastIndex((note) => note.type === 'connected' && note.seat === other),
    notes.findLastIndex((note) => note.type === 'disconnected' && note.seat === seat),
  ];
  const isFresh = isAtBoard(ledger, other) || now - (seats[other].holder?.at ?? state.at) < VISIT_MS;
  if (!seats[other].holder) return isFresh && seat === 'white';
  // One who has never connected has no departure, and the host may have left long before they joined.
  return isFresh && came > left && (seat === 'white' || seats[seat].holder !== undefined);
}

function isNeeded(state: MatchState, seat: Seat): boolean {
  if (state.stage === 'setup' || state.pause.askedBy === opponentOf(seat)) return true;
  return !state.pause.isOn && (seatOnClock(state) === seat || diceWait(state)?.from.includes(seat) === true);
}

/** Why a seat is to be called now, if it is. It follows from the stored log, so every node finds the same. */
function occasionFor(ledger: LedgerView, seat: Seat, now: number): Occasion | undefined {
  const { state, seats, notes } = ledger;
  const other = opponentOf(seat);
  if (isAtBoard(ledger, seat) || state[seat]?.bot || state.outcome) return undefined;
  if (state.stage !== 'setup' && state.stage !== 'play') return undefined;
  const isAtRest = !state.binding || state.pause.isOn;
  const [own, theirs] = [seat, other].map((either) => seats[either].holder?.position ?? 0);
  if (isAtRest && hasFriendCome(ledger, seat, now)) return { reason: 'friendCame', mark: `${theirs}` };
  if (!isNeeded(state, seat)) return undefined;

  // One who puts a game aside is not called back to it, unless that costs time or keeps somebody waiting.
  const leftAt = notes.findLast((note) => note.type === 'disconnected' && note.seat === seat)?.at ?? 0;
  const isPutAside = isAtRest || (state.terms.clock?.preset === 'none' && leftAt > state.at);
  if (isPutAside && !isAtBoard(ledger, other)) return undefined;
  return { reason: 'gameWaits', mark: `${state.seq} ${own} ${theirs}` };
}

/** Calls the players whom a match waits for. While both are at the board it asks nothing of the database. */
export class Absentees {
  readonly #services: PlayServices;
  readonly #match: ReadonlyMatch;
  readonly #pending: Partial<Record<Seat, Occasion & { readonly cancel: Cancel }>> = {};

  constructor(services: PlayServices, match: ReadonlyMatch) {
    this.#services = services;
    this.#match = match;
  }

  /** For after every change of the match. */
  review(): void {
    for (const seat of SEATS) {
      const occasion = occasionFor(this.#match.ledger, seat, this.#services.clock.now());
      const pending = this.#pending[seat];
      if (occasion?.mark === pending?.mark) continue;
      pending?.cancel();
      if (occasion) this.#callAfter(CALL_AFTER_MS, seat, occasion);
      else this.#pending[seat] = undefined;
    }
  }

  async callable(): Promise<Seat[]> {
    const { ledger, row } = this.#match;
    const absent = SEATS.filter((seat) => ledger.state[seat]?.bot === false && !isAtBoard(ledger, seat));
    const isReached = await Promise.all(
      absent.map((seat) => this.#services.push.reaches(recipientAt(row, seat))),
    );
    return absent.filter((_seat, index) => isReached[index]);
  }

  stop(): void {
    for (const seat of SEATS) {
      this.#pending[seat]?.cancel();
      this.#pending[seat] = undefined;
    }
  }

  #callAfter(ms: number, seat: Seat, occasion: Occasion): void {
    const { clock, log, push } = this.#services;
    const cancel = clock.after(ms, async () => {
      const { ledger, row } = this.#match;
      const from = seatedPlayer(ledger.state, opponentOf(seat)) ?? { name: '' };
      const againAt = await push
        .call({ ...occasion, recipient: recipientAt(row, seat), about: row.id, from, path: `/m/${row.id}` })
        .catch((err) => void log.warn({ err, match: row.number }, 'could not call a player'));
      if (againAt && this.#pending[seat]?.cancel === cancel)
        this.#callAfter(againAt - clock.now(), seat, occasion);
    });
    this.#pending[seat] = { ...occasion, cancel };
  }
}
