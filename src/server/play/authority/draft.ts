import { type Decision, type MatchState, nextDeadline } from '../../../game/match/index.js';
import type { ActSignature, Note } from '../../../game/protocol/index.js';
import { linkTo } from '../../../game/record/chain.js';
import { isMilestone } from '../../../game/record/head.js';
import type { Signer } from '../../keys/signer.js';
import type { Change, EntryRow, MatchRow, Progress } from '../store/change.js';
import type { Step, Tip } from './ledger.js';

/** What is to be added to a match, once the house has decided it. */
export interface Addition {
  readonly decision?: Decision;
  /** Goes on the first event, which is then a player's act. */
  readonly signature?: ActSignature | undefined;
  readonly notes?: readonly Note[] | undefined;
  readonly sequence?: Change['sequence'];
  readonly archive?: Change['archive'];
  readonly blackTokenHash?: string | null | undefined;
  /** The seat and id of the command that asked for it. */
  readonly command?: string | undefined;
}

/** An addition as rows to store, and its events as they are chained. */
export interface Draft {
  readonly change: Change;
  readonly steps: readonly Step[];
}

/**
 * Any node may push back a stored deadline that has come. One that is this near is therefore written again,
 * since the commit may land after that. It is longer than a statement may take.
 */
const NEARLY_DUE_MS = 10_000;

export function progressOf(
  { stage, black, members, score, result, at }: MatchState,
  blackTokenHash: string | null,
): Progress {
  return {
    state: stage === 'waiting' || stage === 'ended' ? stage : 'playing',
    blackName: black?.name ?? null,
    blackBot: black?.bot ?? false,
    blackMember: members.black ?? null,
    blackTokenHash,
    whiteScore: score.points.white,
    blackScore: score.points.black,
    winner: result?.winner ?? null,
    endReason: result?.reason ?? null,
    endedAt: stage === 'ended' ? new Date(at) : null,
  };
}

export interface DraftBasis {
  readonly tip: Tip;
  readonly state: MatchState;
  readonly row: MatchRow;
  /** The stored deadline, if this node wrote it and nobody has committed since. */
  readonly dueAt?: number | undefined;
  readonly now: number;
  readonly signer: Signer;
}

function deadlineToStore({ dueAt = 0, now }: DraftBasis, state: MatchState): number | undefined {
  const deadline = nextDeadline(state);
  const storedWillDo = dueAt <= deadline && dueAt > now + NEARLY_DUE_MS;
  return storedWillDo || !Number.isFinite(deadline) ? undefined : deadline;
}

/**
 * Every row of every match is made here. A milestone's signature is stored in the same row as its event, and the
 * ending with the last event, so no crash can leave either out. Nothing reaches a client before it is committed.
 */
export function draftOf(basis: DraftBasis, addition: Addition): Draft {
  const {
    decision = [],
    notes = [],
    sequence,
    archive,
    blackTokenHash = basis.row.blackTokenHash,
  } = addition;
  const entries: EntryRow[] = [];
  const add = (seq: number | null, body: string, head: string | null): void => {
    const command = (entries.length === 0 && addition.command) || null;
    entries.push({ position: basis.tip.position + entries.length + 1, seq, body, head, command });
  };

  const steps: Step[] = [];
  let game: Change['game'];
  let ending: Change['ending'];
  for (const { event: decided, state } of decision) {
    const event = steps.length === 0 && addition.signature ? { ...decided, ...addition.signature } : decided;
    const { hash, json } = linkTo((steps.at(-1) ?? basis.tip).hash, event);
    const head =
      isMilestone(event, state) && basis.signer.sign({ match: state.terms.id, seq: event.seq, hash });
    add(event.seq, json, head ? JSON.stringify(head) : null);
    steps.push({ event, state, hash });
    if (event.type === 'game-opened') game = { id: event.gameId, game: event.game };
    if (event.type === 'match-ended')
      ending = { seq: event.seq, hash, kind: state.black ? 'played' : 'lapsed' };
  }
  for (const note of notes) add(null, JSON.stringify(note), null);

  const { state } = steps.at(-1) ?? basis;
  const hasProgressed = basis.tip.position === 0 || game !== undefined || ending !== undefined;
  const row = hasProgressed ? { ...basis.row, ...progressOf(state, blackTokenHash) } : undefined;
  const dueAt = deadlineToStore(basis, state);
  return {
    change: { match: state.terms.number, entries, row, game, sequence, archive, dueAt, ending },
    steps,
  };
}
