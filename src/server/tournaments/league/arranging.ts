// What a player of a league may do to find a time for a match.

import { ARRANGING_FAULTS, type ArrangingFault } from '../../../api/leagues.js';
import { RefusedError } from '../../../game/protocol/index.js';
import {
  ARRANGING_LIMITS,
  type Arrangement,
  arrangementOf,
  type Move,
  type Step,
} from '../../../game/tournament/arrangement.js';
import type { Meeting } from '../../../game/tournament/fixture.js';
import { areFree, deadlineOf, isPending } from '../../../game/tournament/league.js';
import type { PendingEvents } from '../../../game/tournament/pending-events.js';
import { meetingAt } from '../../../game/tournament/round-robin.js';
import { isOpen, type Tournament } from '../../../game/tournament/state.js';
import { HOUR_MS } from '../../../platform/time-units.js';
import { appointmentsIn, callMatch, waitMsOf } from './appointments.js';
import type { Diary } from './diary.js';

/** Two appointments of one player are at least this far apart. */
const APART_MS = 30 * 60_000;
/** Nobody can be expected to keep watch for an answer to an old proposal until its last minute. */
const WARNING_MS = HOUR_MS;

interface Attempt {
  readonly entrant: number;
  readonly fixture: string;
  readonly move: Move;
}

type Proposal = Extract<Step, { type: 'proposed' }>;

function refusal(code: ArrangingFault): RefusedError {
  return new RefusedError({ code: 'against-the-rules', message: ARRANGING_FAULTS[code], reason: { code } });
}

function tidied(move: Move): Move {
  return move.type === 'proposed' ? { ...move, times: [...new Set(move.times)].sort((a, b) => a - b) } : move;
}

/** Whether it would change nothing, as when it is sent a second time. */
function isDone(
  { proposal, agreedAt, offer }: Arrangement,
  { entrant, move }: Attempt,
  latest?: Proposal,
): boolean {
  switch (move.type) {
    case 'proposed':
      // The opponent may have accepted before the repeat arrives, and it must not undo that.
      if (agreedAt !== null) return latest?.entrant === entrant && latest.times.join() === move.times.join();
      return proposal?.by === entrant && proposal.times.join() === move.times.join();
    case 'accepted':
      return agreedAt === move.time;
    case 'withdrawn':
      return !proposal && agreedAt === null;
    case 'offered':
      return offer?.by === entrant;
    case 'declined':
      return !offer;
  }
}

function clashes(state: Tournament, diary: Diary, { id, white, black }: Meeting, time: number): boolean {
  return appointmentsIn(state, diary).some(
    ({ meeting, agreedAt }) =>
      meeting.id !== id &&
      Math.abs(agreedAt - time) < APART_MS &&
      [meeting.white, meeting.black].some((player) => player === white || player === black),
  );
}

/** Notes a player's move, and calls the match once both have offered to play at once. */
export async function arrange(
  draft: PendingEvents,
  diary: Diary,
  asked: Attempt,
  now: number,
): Promise<void> {
  const { state } = draft;
  const [{ entrant, fixture }, move] = [asked, tidied(asked.move)];
  const meeting = state.terms.league && meetingAt(state, fixture);
  if (!meeting || ![meeting.white, meeting.black].includes(entrant)) throw refusal('not-your-match');
  if (move.type === 'offered' && isOpen(state.calls.get(fixture))) return;
  if (state.stage !== 'running' || !isPending(state, meeting)) throw refusal('nothing-to-arrange');

  await diary.open([fixture]);
  const steps = diary.stepsOf(fixture);
  const plans = arrangementOf(steps, waitMsOf(state), now);
  const latest = steps.findLast((step) => step.type === 'proposed');
  if (isDone(plans, { entrant, fixture, move }, latest)) return;
  const { proposal, offer } = plans;
  const isInitiative = move.type === 'proposed' || (move.type === 'offered' && !offer);
  const made = steps.filter((step) => 'entrant' in step && step.entrant === entrant).length;
  if (isInitiative && made >= ARRANGING_LIMITS.steps) throw refusal('too-many-steps');

  if (move.type === 'accepted' && (proposal?.by === entrant || !proposal?.times.includes(move.time)))
    throw refusal('not-proposed');
  const times = move.type === 'proposed' ? move.times : move.type === 'accepted' ? [move.time] : [];
  if (times.some((time) => time <= now || time > deadlineOf(state, fixture))) throw refusal('bad-time');
  if (move.type === 'accepted' && move.time < now + WARNING_MS && now > (latest?.at ?? 0) + WARNING_MS)
    throw refusal('short-notice');
  if (times.some((time) => clashes(state, diary, meeting, time))) throw refusal('time-taken');
  if (move.type === 'offered' && state.isPaused) throw refusal('league-paused');
  if (move.type === 'offered' && !areFree(state, meeting)) throw refusal('not-free');

  diary.add(fixture, { ...move, entrant, at: now });
  if (move.type === 'offered' && offer) callMatch(draft, diary, meeting, now);
}
