import { type GameEnd, type GameLine, makeGameLine } from '../../formats/game-line.js';
import {
  hasThrowsLeft,
  makeThrow,
  nextThrows,
  type SchemeName,
  type Secrets,
  schemeOf,
} from '../../game/dice/index.js';
import {
  addPoints,
  advance,
  type MatchState,
  makeThrows,
  rollersOf,
  tableRefusal,
} from '../../game/match/index.js';
import type { EventBody, MatchEvent, TableEvent } from '../../game/protocol/index.js';
import type { Throw, Variant } from '../../game/rules/index.js';
import { differs, type Fault, type Mismatch } from '../findings.js';
import { phrase } from '../report/messages.js';
import { tableReason } from '../report/table-reason.js';

type LineOf<Type extends GameLine['type']> = Extract<GameLine, { type: Type }>;

export interface ReplayTerms {
  readonly variant: Variant;
  readonly dice: SchemeName;
  readonly length: number;
  readonly cube: boolean;
}

/** For a log or a journal that does not say what match its games were in: no rule of match play is held against it. */
export const OPEN_ENDED = { length: Number.POSITIVE_INFINITY, cube: true } as const;

/** The first event of a match that is known only from a log or a journal. */
export function openingOf(terms: ReplayTerms): MatchEvent {
  return {
    seq: 1,
    at: 0,
    type: 'match-created',
    white: { name: '', bot: false },
    terms: { ...terms, id: '', number: 0, listed: false, clock: null, timing: null, passwordHash: null },
  };
}

/**
 * Plays the lines of one game through the match reducer. A log has no times, commitments or uploads,
 * so its events are made up as needed and only the table and the dice are judged.
 */
export class Replay {
  readonly events: MatchEvent[] = [];
  readonly lines = new Map<number, number | undefined>();
  readonly secrets: Secrets;
  state: MatchState;
  /** The first turn whose move is not written down. From there on the board is unknown. */
  blindFrom: number | undefined;
  /** What its result line says, once that has been read. */
  end: GameEnd | undefined;

  /** A log that claims to be whole must have every move and the score. */
  readonly #isWhole: boolean;
  #turns = 0;
  #line: number | undefined;

  constructor(before: MatchState, setup: readonly EventBody[], secrets: Secrets, isWhole: boolean) {
    this.state = before;
    this.secrets = secrets;
    this.#isWhole = isWhole;
    for (const body of setup) this.#add(body);
  }

  /** Plays on up to the first line that is wrong. */
  play(entries: readonly GameLine[]): Omit<Fault, 'file'> | undefined {
    let roll: number | undefined;
    for (const entry of entries) {
      // A journal numbers its rolls, and its opening turn has the roll of the draw.
      if (entry.type !== 'share') roll = entry.n ?? (entry.type === 'turn' ? roll : undefined);
      this.#line = entry.line;
      const mismatch = this.#misnumbered(entry) ?? this.#take(entry);
      if (mismatch) return { ...mismatch, line: entry.line, roll };
    }
    return undefined;
  }

  #add(body: EventBody): void {
    const event = { ...body, seq: this.state.seq + 1, at: 0 };
    this.events.push(event);
    this.lines.set(event.seq, this.#line);
    this.state = advance(this.state, event);
    const { table, stage, score } = this.state;
    if (!table.result || stage !== 'play') return;
    const { winner, points } = table.result;
    this.#add({ type: 'game-ended', ...table.result, score: addPoints(score, winner, points).points });
  }

  #misnumbered(entry: GameLine): Mismatch | undefined {
    const { dice, table } = this.state;
    const { n } = schemeOf(dice.scheme).sourceOf(dice, table.turn);
    if (entry.n !== undefined && entry.n !== n) {
      const expected = n === null ? phrase('a-roll') : phrase('roll', { n });
      // The shares of a later throw show that this one's line is lost.
      const code = entry.type === 'share' && entry.n > (n ?? entry.n) ? 'cut-short' : 'out-of-order';
      return { code, expected, actual: phrase('roll', { n: entry.n }) };
    }
    if (entry.type !== 'turn') return undefined;
    return differs(
      'out-of-order',
      phrase('turn', { n: this.#turns + 1 }),
      phrase('turn', { n: entry.number }),
    );
  }

  #take(entry: GameLine): Mismatch | undefined {
    if (this.end)
      return { code: 'out-of-order', expected: phrase('after-result'), actual: makeGameLine(entry) };
    switch (entry.type) {
      case 'unreadable':
        return {
          code: 'unreadable-line',
          expected: phrase('readable-roll'),
          actual: entry.text,
        };
      case 'key':
      case 'opened':
        return undefined;
      case 'share':
        return this.#takeShare(entry);
      case 'draw':
        return this.#throw({ type: 'drawn', throws: entry.throws }, entry.throws, entry);
      case 'turn':
        return this.#takeTurn(entry);
      case 'result':
        return this.#takeResult(entry);
      case 'doubled': {
        const due = makeGameLine({ ...entry, value: 2 * (this.state.table.cube?.value ?? 1) });
        return differs('illegal-move', due, makeGameLine(entry)) ?? this.#act(entry, entry);
      }
      default:
        return this.#act(entry, entry);
    }
  }

  #refusal(code: Mismatch['code'], event: TableEvent, entry: GameLine): Mismatch | undefined {
    const reason = tableReason(this.state.table, event);
    return reason && { code, reason, expected: phrase('allowed-line'), actual: makeGameLine(entry) };
  }

  #act(event: TableEvent, entry: GameLine): Mismatch | undefined {
    const refusal = this.#refusal('illegal-move', event, entry);
    if (!refusal) this.#add(event);
    return refusal;
  }

  /** The lines of the draw have no numbers, so only the dice show that one is lost: these are due after a tie. */
  #followsTie(throws: readonly Throw[]): boolean {
    let { state } = this;
    for (let ties = 0; state.table.phase === 'draw'; ties++) {
      const due = nextThrows(state.dice, rollersOf(state), this.secrets);
      if (makeThrows(due) === makeThrows(throws)) return ties > 0;
      if (!due.every((dice) => dice !== undefined)) break;
      state = advance(state, { type: 'drawn', throws: due, seq: state.seq + 1, at: 0 });
    }
    return false;
  }

  #throw(event: TableEvent, throws: readonly Throw[], entry: GameLine): Mismatch | undefined {
    const lacksDraw = event.type === 'drawn' ? this.#followsTie(throws) : this.state.table.phase === 'draw';
    // A journal numbers its draws too, and has lost none if it gets here.
    if (lacksDraw && entry.n === undefined)
      return { code: 'cut-short', expected: phrase('a-draw'), actual: makeGameLine(entry) };
    const due = nextThrows(this.state.dice, rollersOf(this.state), this.secrets);
    const { shares } = schemeOf(this.state.dice.scheme).sourceOf(this.state.dice, this.state.table.turn);
    const wrong =
      shares && due.includes(undefined)
        ? ({ code: 'cut-short', expected: phrase('a-share'), actual: makeGameLine(entry) } as const)
        : differs('wrong-throw', makeThrows(due), makeThrows(throws));
    const mismatch =
      this.#refusal('out-of-order', event, entry) ?? (wrong && { ...wrong, isWrongDie: due.every(Boolean) });
    if (!mismatch) this.#add(event);
    return mismatch;
  }

  #takeShare(entry: LineOf<'share'>): Mismatch | undefined {
    const { dice } = this.state;
    if (schemeOf(dice.scheme).sourceOf(dice, entry.seat).shares?.[entry.seat] !== null)
      return { code: 'out-of-order', expected: phrase('a-roll'), actual: makeGameLine(entry) };
    this.#add({ type: 'revealed', seat: entry.seat, share: entry.share, next: '' });
    return undefined;
  }

  /** Backgammon's first turn has its dice from the draw. */
  #takeDice(entry: LineOf<'turn'>): Mismatch | undefined {
    const { seat, dice } = entry;
    const { roll, turn } = this.state.table;
    if (!roll || this.#turns > 0) return this.#throw({ type: 'thrown', seat, dice }, [dice], entry);
    const wrong = differs('wrong-throw', `${turn} ${makeThrow(roll)}`, `${seat} ${makeThrow(dice)}`);
    return wrong && { ...wrong, isWrongDie: seat === turn };
  }

  #takeTurn(entry: LineOf<'turn'>): Mismatch | undefined {
    const { seat, move, number } = entry;
    const mismatch = this.#takeDice(entry);
    this.#turns++;
    if (mismatch || move === 'unplayed') return mismatch;
    const play: TableEvent = { type: 'played', seat, steps: move === 'unstated' ? [] : move };
    if (move === 'unstated' && !this.#isWhole && tableRefusal(this.state.table, play))
      this.blindFrom ??= number;
    if (this.blindFrom === undefined) return this.#act(play, entry);
    this.#add({ ...play, steps: [] });
    return undefined;
  }

  #takeResult(entry: LineOf<'result'>): Mismatch | undefined {
    const { table, dice, score } = this.state;
    this.end = entry.end;
    if (this.blindFrom !== undefined) return undefined;
    const isAnnulled = entry.end === 'annulled' && !hasThrowsLeft(dice, rollersOf(this.state));
    const due = makeGameLine({
      type: 'result',
      end: table.result ?? (isAnnulled ? 'annulled' : 'unfinished'),
      turns: this.#turns,
      score: this.#isWhole ? score.points : entry.score,
    });
    if (isAnnulled) this.#add({ type: 'game-annulled' });
    return differs('wrong-score', due, makeGameLine(entry));
  }
}
