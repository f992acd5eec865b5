import { actorOf, positionOf } from '../../../game/match/index.js';
import { legalPlays, opponentOf, type Seat } from '../../../game/rules/index.js';
import { ROLLS } from '../../bot/rolls.js';
import { ReviewError } from '../review-error.js';
import type { GameRecorder, Unread } from '../transcript.js';
import type { Entry, RollEntry, SetupEntry } from './written.js';
import { isCutShort, isPlayable, readPlay } from './written-play.js';

const FAULTS = { impossible: 'illegal-move', ambiguous: 'ambiguous-move', missing: 'missing-move' } as const;
const CAUSES = [...Object.values(FAULTS), 'unreadable-line'] as const;

/** Follows a game that another program wrote down, and fills in what such programs leave out. */
export class GameReplay {
  /** The end of a game in which a beaver was dropped. */
  droppedBeaver: { winner: Seat; points: number } | undefined;
  /** From a beaver to the next roll. */
  #isBeavered = false;

  constructor(private readonly recorder: GameRecorder) {}

  /** Stops at the first entry after which the position is unknown, and tells which that is. */
  follow(entries: readonly Entry[]): Unread | undefined {
    for (const entry of entries) {
      try {
        this.#add(entry, entry === entries.at(-1));
      } catch (error) {
        const cause = CAUSES.find((code) => error instanceof ReviewError && error.code === code);
        if (!cause) throw error;
        return { cause, game: this.recorder.game, line: entry.line, text: entry.text };
      }
    }
    return undefined;
  }

  #add(entry: Entry, isLast: boolean): void {
    const seat = entry.seat ?? actorOf(this.recorder.table);
    if (entry.type === 'unreadable') throw new ReviewError('unreadable-line');
    if (entry.type === 'setup') this.#setUp(entry);
    else if (entry.type === 'roll') this.#roll(entry, seat, isLast);
    else if (this.#isBeavered) this.#answerBeaver(entry, seat);
    else this.#turnCube(entry, seat);
  }

  #setUp({ sides, cube }: SetupEntry): void {
    const { recorder } = this;
    if (sides && !isPlayable(sides)) throw new ReviewError('illegal-move');
    if (sides) recorder.setBoard(sides);
    // Programs differ on how they write the cube's owner, so a cube that keeps its value keeps its owner.
    if (cube && cube.value !== recorder.table.cube?.value) recorder.setCube(cube);
  }

  #roll(entry: RollEntry, seat: Seat, isLast: boolean): void {
    const { recorder } = this;
    const { roll, text } = entry;
    // Some programs write a last roll that nobody needed.
    if (recorder.table.result && !entry.moves?.length) return;
    if (recorder.table.phase === 'doubled') recorder.handleCube('took', opponentOf(seat), text);
    this.#isBeavered = false;
    this.#skipBlockedTurn(seat);
    const position = positionOf(recorder.table, seat);
    const reading = readPlay(position, entry);
    // A player may resign on seeing the roll, or halfway through it.
    const isUnplayed =
      isLast &&
      (reading.kind === 'illegal' ? isCutShort(position, roll, reading.result) : reading.kind === 'missing');
    if (isUnplayed) recorder.leaveUnplayed(seat, roll, text);
    else if (reading.kind === 'legal') recorder.play(seat, roll, reading.steps, text);
    else if (reading.kind === 'illegal') recorder.letStand(seat, roll, reading.result, text);
    else {
      const [only, other] = legalPlays('backgammon', position, roll);
      const isForced = reading.kind === 'missing' && !entry.results && !other;
      if (!isForced) throw new ReviewError(FAULTS[reading.kind]);
      recorder.play(seat, roll, only?.steps ?? [], text);
    }
  }

  /** Some programs write nothing at all for a player who could not move. */
  #skipBlockedTurn(seat: Seat): void {
    const { table } = this.recorder;
    if (table.phase !== 'roll' || table.turn === seat) return;
    const position = positionOf(table, table.turn);
    if (ROLLS.some(({ dice }) => legalPlays('backgammon', position, dice).length === 0))
      this.recorder.table = { ...table, turn: seat };
  }

  #turnCube({ type, text }: Entry, seat: Seat): void {
    const { recorder } = this;
    const { phase, turnsPlayed, cube } = recorder.table;
    if (turnsPlayed === 0 && type !== 'drop') {
      // Before the first roll, this is how an automatic double is written.
      if (type === 'double') recorder.setCube({ value: 2 * (cube?.value ?? 1) });
    } else if (type !== 'double') {
      recorder.handleCube(type === 'take' ? 'took' : 'dropped', seat, text);
    } else if (phase === 'doubled') {
      recorder.handleCube('beavered', seat, text);
      this.#isBeavered = true;
    } else {
      this.#skipBlockedTurn(seat);
      recorder.handleCube('doubled', seat, text);
    }
  }

  /** A raccoon, and each redouble after it, leaves the cube with the player who beavered. */
  #answerBeaver({ type }: Entry, seat: Seat): void {
    const value = this.recorder.table.cube?.value ?? 1;
    if (type === 'double') this.recorder.setCube({ value: 2 * value });
    if (type === 'drop') this.droppedBeaver = { winner: opponentOf(seat), points: value / 2 };
  }
}
