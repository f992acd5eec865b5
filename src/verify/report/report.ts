import type { SchemeName, Sequence } from '../../game/dice/index.js';
import type { GameResult, MatchResult, Outcome, Table } from '../../game/match/index.js';
import type { BySeat, Seat, Side, Step, Throw, Variant } from '../../game/rules/index.js';
import type { CodeOf, Message } from './messages.js';

export const VERDICTS = ['proved', 'consistent', 'failed'] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface InputFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** Takes the share of the events that have been checked, up to 1. Logs and journals are quick, and report none. */
export type OnProgress = (share: number) => void;

export interface VerifyInput {
  readonly files: readonly InputFile[];
  readonly password?: string | undefined;
  /** The public keys, or their ids, that the server may have signed with. */
  readonly pinnedKeys?: readonly string[] | undefined;
  readonly onProgress?: OnProgress | undefined;
}

/** What a file was taken for. */
export type FileKind =
  'archive' | 'sequences' | 'log' | 'record' | 'receipt' | 'journal' | 'password' | 'ignored';

/** A claim that does not apply to a game, such as the archive under `live`, is left out. */
export interface Claim extends Message<'claim'> {
  readonly status: 'holds' | 'fails' | 'unchecked';
}

/** The first thing that is wrong. */
export interface Failure extends Message<'failure'> {
  readonly claim: CodeOf<'claim'>;
  /** The particulars, in English. */
  readonly detail: string | null;
  /** The file that holds `actual`. */
  readonly file: string;
  /** The file that holds `expected`, where that comes from a file and not from the rules. */
  readonly otherFile: string | null;
  readonly game: number | null;
  /** The event, and the line of a log or journal. */
  readonly seq: number | null;
  readonly line: number | null;
  /** The number that a journal gives the roll. */
  readonly roll: number | null;
  readonly expected: string;
  readonly actual: string;
  /** The same three with codes, to translate. Null for what is no words, such as dice, a line of a log or a hash. */
  readonly phrases: Readonly<Record<'detail' | 'expected' | 'actual', Message<'phrase'> | null>>;
  /** Whether the server's key vouches for the contradiction, so that it can be shown to anyone. */
  readonly signed: boolean;
}

/** One throw of the draw, or one turn. */
export interface Roll {
  readonly kind: 'draw' | 'turn';
  /** The round of the draw, or the turn. Each counts from 1. */
  readonly number: number;
  /** Null for a draw in which one throw gives both players' dice, white's first. */
  readonly seat: Seat | null;
  readonly dice: Throw;
  /** An opening turn that is played with the dice of the draw, and so has no source of its own. */
  readonly fromDraw: boolean;
  /** The event, when the roll is told from events, or else the line of the log or journal. */
  readonly seq: number | null;
  readonly line: number | null;
  /** Its place in each sequence that it draws on: the roller's under `classic`, both under `sealed` and `mixed`. */
  readonly places: BySeat<number | null>;
  /** Its number under `live` and `seeded`. */
  readonly n: number | null;
  readonly shares: BySeat<string | null> | null;
  /** Null in the draw, and for a roll that was not played or whose move is not written down. */
  readonly steps: readonly Step[] | null;
  /** Each side's checkers after it, in that side's own numbering. Null once a move is not written down. */
  readonly board: BySeat<Side> | null;
  readonly cube: Table['cube'];
}

export interface GameReport {
  /** Its number in the match. Journals are numbered in the order in which they were given. */
  readonly game: number;
  readonly gameId: number | null;
  readonly variant: Variant;
  readonly scoreBefore: BySeat<number>;
  /** Null for a game that was cut off, or whose end is not in the files. */
  readonly end: GameResult | 'annulled' | null;
  readonly claims: readonly Claim[];
  readonly sequences: BySeat<Sequence | null>;
  /** Under `sealed`, the keys of the players' files. Null for one that was not given. */
  readonly fileKeys: BySeat<string | null> | null;
  readonly offsets: BySeat<number> | null;
  /** The place of each sequence's first throw. */
  readonly starts: BySeat<number> | null;
  /** Of a journal. The fingerprint and the seed are hex. */
  readonly seeded: { readonly fingerprint: string; readonly seed: string; readonly text: string } | null;
  /** Up to the first failure. */
  readonly rolls: readonly Roll[];
}

/** What the files say of the match, as far as they are sound. Null is what they do not say. */
export interface MatchFacts {
  readonly id: string | null;
  readonly number: number;
  readonly variant: Variant;
  readonly length: number | null;
  readonly cube: boolean | null;
  readonly names: BySeat<string | null>;
  readonly score: BySeat<number> | null;
  readonly outcome: Outcome | null;
  /** How it counts. A log alone does not say whether a match that was cancelled is a walkover. */
  readonly result: MatchResult | null;
}

export interface SigningKey {
  readonly id: string;
  readonly publicKey: string;
  readonly pinned: boolean;
}

/** A match's place in a checkpoint of this size. Compare `key` with the one that the site publishes. */
export interface LogEntry {
  readonly index: number;
  readonly size: number;
  readonly key: string;
}

/** Plain JSON. */
export interface Report {
  readonly version: 1;
  readonly verdict: Verdict;
  /** One sentence on what was shown, and one on what this scheme cannot show. */
  readonly summary: Message<'summary'>;
  readonly limits: Message<'limits'> | null;
  /** Null, like `limits`, only if the files fail before they name a scheme. */
  readonly scheme: SchemeName | null;
  /** Null for journals. */
  readonly match: MatchFacts | null;
  readonly failure: Failure | null;
  /** Never empty when the verdict is `consistent`, and empty otherwise. */
  readonly missing: readonly Message<'missing'>[];
  readonly warnings: readonly Message<'warning'>[];
  readonly keys: readonly SigningKey[];
  /** Null unless a receipt proves one. */
  readonly publicLog: LogEntry | null;
  readonly files: readonly { readonly name: string; readonly kind: FileKind }[];
  /** Up to the one that holds the first failure. */
  readonly games: readonly GameReport[];
}
