import { type Decision, type MatchState, nextDeadline } from '../../match/index.js';
import type { Note } from '../../protocol/index.js';
import { linkTo } from '../../record/chain.js';
import { isMilestone } from '../../record/head.js';
import type { Change, EntryRow, MatchRow, Progress } from '../../store/matches/change.js';
import { nativeSha256 } from '../keys/secrets.js';
import type { Signer } from '../keys/signer.js';
import type { Tip } from './ledger.js';

/** What a room means to add to its match. */
export interface Plan {
  readonly decision?: Decision;
  readonly notes?: readonly Note[];
  readonly sequence?: Change['sequence'];
  readonly archive?: Change['archive'];
  readonly blackTokenHash?: string | null;
}

/** A plan as rows to store, and the match as it will be once they are. */
export interface Draft {
  readonly change: Change;
  readonly state: MatchState;
  readonly hash: string;
}

export function progressOf(
  { stage, black, score, outcome, at }: MatchState,
  blackTokenHash: string | null,
): Progress {
  return {
    state: stage === 'waiting' || stage === 'ended' ? stage : 'playing',
    blackName: black?.name ?? null,
    blackBot: black?.bot ?? false,
    blackTokenHash,
    whiteScore: score.points.white,
    blackScore: score.points.black,
    winner: outcome?.winner ?? null,
    endReason: outcome?.reason ?? null,
    endedAt: stage === 'ended' ? new Date(at) : null,
  };
}

export interface DraftBasis {
  readonly tip: Tip;
  readonly state: MatchState;
  readonly row: MatchRow;
  readonly signer: Signer;
}

/**
 * A milestone's signature is stored in the same row as its event, so no crash can leave a match unsigned.
 * Like the event, it reaches no client before that row is committed.
 */
export function draftOf(basis: DraftBasis, plan: Plan, command: string | null): Draft {
  const { decision = [], notes = [], sequence, archive, blackTokenHash = basis.row.blackTokenHash } = plan;
  const state = decision.at(-1)?.state ?? basis.state;
  const deadline = nextDeadline(state);
  const dueAt = Number.isFinite(deadline) ? deadline : null;
  const entries: EntryRow[] = [];
  const add = (seq: number | null, body: string, head: string | null): void => {
    const position = basis.tip.position + entries.length + 1;
    entries.push({ position, seq, body, head, command: entries.length === 0 ? command : null, dueAt });
  };

  let { hash } = basis.tip;
  let game: Change['game'];
  for (const { event, state: after } of decision) {
    const link = linkTo(hash, event, nativeSha256);
    hash = link.hash;
    const head =
      isMilestone(event, after) && basis.signer.sign({ match: after.terms.id, seq: event.seq, hash });
    add(event.seq, link.json, head ? JSON.stringify(head) : null);
    if (event.type === 'game-opened') game = { id: event.gameId, game: event.game };
  }
  for (const note of notes) add(null, JSON.stringify(note), null);

  const hasProgressed = game !== undefined || (state.stage === 'ended' && decision.length > 0);
  const row = hasProgressed ? { ...basis.row, ...progressOf(state, blackTokenHash) } : undefined;
  return { change: { match: state.terms.number, entries, row, game, sequence, archive }, state, hash };
}
