import type { GameStory } from '../formats/story.js';
import type { SchemeName, Secrets } from '../game/dice/index.js';
import type { CheckedHistory, Flaw } from '../game/record/checked-history.js';
import { type CodeOf, inEnglish, type Message, type Wording } from './report/messages.js';
import type { GameReport, LogEntry, MatchFacts, SigningKey } from './report/report.js';

/** What is wrong, before it is known where. */
export interface Mismatch {
  readonly code: CodeOf<'failure'>;
  readonly expected: Wording;
  readonly actual: Wording;
  readonly reason?: Message<'phrase'>;
  /** The reason as the rules or a client put it: more exact, and in English only. */
  readonly detail?: string;
  /** Whether a log or a journal states a throw, in its right place, that is not the one due. No damage around it explains that. */
  readonly isWrongDie?: boolean;
}

/** A `Failure` in the making. */
export interface Fault extends Mismatch {
  readonly file: string;
  /** Where the code alone does not say which claim is broken. */
  readonly claim?: CodeOf<'claim'> | undefined;
  readonly otherFile?: string;
  readonly game?: number | undefined;
  readonly seq?: number | undefined;
  readonly line?: number | undefined;
  readonly roll?: number | undefined;
  readonly signed?: boolean;
  readonly flaw?: Flaw;
}

export interface GameFindings {
  readonly story: GameStory;
  readonly secrets: Secrets;
  /** For each claim that applies, whether it was checked to the end. */
  readonly checked: Partial<Record<CodeOf<'claim'>, boolean>>;
  /** Of a game that was replayed from a log or a journal: the line of each event, and the first turn with no move written. */
  readonly lines?: ReadonlyMap<number, number | undefined>;
  readonly blindFrom?: number | undefined;
  readonly seeded?: GameReport['seeded'];
}

/** What a check of one kind of evidence found, from which the report is written. */
export interface Findings {
  /** The events before the fault. Logs and journals have none. */
  readonly history?: CheckedHistory | undefined;
  readonly scheme: SchemeName | null;
  readonly match: MatchFacts | null;
  readonly abortReason: string | null;
  readonly keys: readonly SigningKey[];
  readonly publicLog?: LogEntry | null;
  readonly games: readonly GameFindings[];
  readonly fault: Fault | undefined;
  readonly missing: readonly Message<'missing'>[];
  readonly warnings: readonly Message<'warning'>[];
}

export const NO_FINDINGS: Findings = {
  scheme: null,
  match: null,
  abortReason: null,
  keys: [],
  games: [],
  fault: undefined,
  missing: [],
  warnings: [],
};

export function differs(code: Mismatch['code'], expected: Wording, actual: Wording): Mismatch | undefined {
  return inEnglish(expected) === inEnglish(actual) ? undefined : { code, expected, actual };
}

/** The fault at the earliest event. Of several there, the one listed first. */
export function earliest(faults: readonly (Fault | undefined)[]): Fault | undefined {
  const place = ({ seq }: Fault): number => seq ?? Number.MAX_SAFE_INTEGER;
  return faults.filter((fault) => fault !== undefined).sort((a, b) => place(a) - place(b))[0];
}

/** A game that a fault cut short has nothing checked to the end. */
export function interrupted(game: GameFindings): GameFindings {
  return { ...game, checked: Object.fromEntries(Object.keys(game.checked).map((claim) => [claim, false])) };
}
