// What a device knows and no record shows: how much time really passed, and what the server would not do.
// It is the device's word alone, so it can stand in the way of a proof, but it accuses nobody.
import { stringify } from 'safe-stable-stringify';
import { BARRED_AFTER_ROLL, diceWait, isDue, type MatchState } from '../../game/match/index.js';
import type { ChainedEvent } from '../../game/protocol/index.js';
import type { CheckedHistory } from '../../game/record/checked-history.js';
import type { Receipt, SentCommand } from '../../game/record/receipt.js';
import type { MadeAct } from '../../game/record/signing.js';
import { type Message, message } from '../report/messages.js';

/** Less than this is no time at all, whatever the terms call it. */
const LEAST_WAIT_MS = 1000;
const BARRED_EVENTS = [...BARRED_AFTER_ROLL.values()];

/** An event that came because time ran out. */
interface Deadline {
  readonly event: ChainedEvent;
  readonly before: MatchState;
  /** The event from which the time that ran out was counted. */
  readonly from: number;
}

/** Where the end waits for keys, the outcome is fixed before it, and that wait costs a player nothing. */
function fixesOutcome(event: ChainedEvent, before: MatchState | undefined): boolean {
  return event.type === 'match-decided' || (event.type === 'match-ended' && before?.stage !== 'closing');
}

const hasExpired = (event: ChainedEvent): boolean =>
  (event.type === 'match-decided' || event.type === 'match-ended') && event.reason === 'expired';

function deadlinesIn({ steps }: CheckedHistory): Deadline[] {
  let opened = 0;
  return steps.flatMap(({ event, before }) => {
    if (event.type === 'game-opened') opened = event.seq;
    const isOfTime = event.type === 'offsets-frozen' || fixesOutcome(event, before);
    if (!before || !isOfTime || isDue(before, { now: Number.NEGATIVE_INFINITY, paused: 0 })) return [];
    // The clocks, and the match's life, run from game to game.
    return [{ event, before, from: before.stage === 'setup' && !hasExpired(event) ? opened : 0 }];
  });
}

function leftNoTime({ event, before }: Deadline, { seat }: Receipt): boolean {
  const { timing } = before.terms;
  if (!timing || !seat) return false;
  if (hasExpired(event)) return timing.lifetimeMs < LEAST_WAIT_MS;
  const wait = before.stage === 'setup' ? diceWait(before) : undefined;
  return wait?.from.includes(seat) === true && timing[wait.offsets ? 'offsetMs' : 'setupMs'] < LEAST_WAIT_MS;
}

function hasteIn(deadline: Deadline, receipt: Receipt): Message<'missing'>[] {
  const { seq } = deadline.event;
  const leaps = (receipt.leaps ?? []).filter((leap) => leap.seq > deadline.from && leap.seq <= seq);
  const seconds = Math.round(leaps.reduce((sum, { ms }) => sum + ms, 0) / 1000);
  if (seconds > 0) return [message('missing', 'early-deadline', { seq, seconds })];
  // A stored receipt of a device that kept no time keeps its verdict.
  return receipt.clock && leftNoTime(deadline, receipt) ? [message('missing', 'no-time', { seq })] : [];
}

function denialsIn(
  acts: readonly MadeAct[],
  deadlines: readonly Deadline[],
  receipt: Receipt,
): Message<'missing'>[] {
  const { seat, commands = [] } = receipt;
  const hasMattered = ({ act, after, denied }: SentCommand): boolean => {
    // Without a Ready, the same offsets freeze a little later. Without a key, the throws are proved all the same.
    if (!denied || act.type === 'ready' || act.type === 'key-given') return false;
    const next = acts.find(({ seq }) => seq > after);
    if (next && stringify(next.act) === stringify(act)) return false;
    const until = next?.seq ?? Number.POSITIVE_INFINITY;
    return denied === 'for-good' || deadlines.some(({ event: { seq } }) => seq > after && seq < until);
  };
  const denied = commands.find(hasMattered);
  return denied && seat ? [message('missing', 'denied-act', { seat, seq: denied.after })] : [];
}

/** A device holds its player to a roll that has left it. Another device, which was not told of that roll, cannot. */
function keptRollsIn(acts: readonly MadeAct[], { seat, commands = [] }: Receipt): Message<'missing'>[] {
  const choiceAfter = ({ act: opening, after }: SentCommand): number[] => {
    if (opening.throws === undefined) return [];
    const closes = acts.find(
      ({ act, seq }) =>
        (act.type === 'revealed' && act.next === opening.next) || (act.type === 'committed' && seq > after),
    );
    const meanwhile = acts.filter(
      ({ seq }) => seq > after && seq < (closes?.seq ?? Number.POSITIVE_INFINITY),
    );
    return meanwhile.filter(({ act }) => BARRED_EVENTS.includes(act.type)).map(({ seq }) => seq);
  };
  const [seq] = commands.flatMap(choiceAfter);
  return seq && seat ? [message('missing', 'kept-roll', { seat, seq })] : [];
}

export function deviceComplaintsIn(
  history: CheckedHistory,
  receipts: readonly Receipt[],
): Message<'missing'>[] {
  const deadlines = deadlinesIn(history);
  const acts = history.acts();
  const actsOf = ({ seat }: Receipt): MadeAct[] => acts.filter(({ act }) => act.seat === seat);
  const haste = deadlines.flatMap((deadline) => receipts.flatMap((receipt) => hasteIn(deadline, receipt)));
  return [
    ...haste.slice(0, 1),
    ...receipts.flatMap((receipt) => denialsIn(actsOf(receipt), deadlines, receipt)),
    ...receipts.flatMap((receipt) => keptRollsIn(actsOf(receipt), receipt)),
  ];
}
