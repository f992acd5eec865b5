import type { ActRuling } from '../../../../api/dispute.js';
import type { CheckedHistory } from '../../../../game/record/checked-history.js';
import type { Receipt } from '../../../../game/record/receipt.js';
import type { MadeAct } from '../../../../game/record/signing.js';
import { Acts } from '../../../../verify/events/acts.js';
import type { Verification } from '../../../../verify/verify.js';
import { tellEvent } from '../timeline.js';

/** The record says whether the key has changed. A receipt is easily edited, so it can only own up to a key. */
function codeOf(made: MadeAct, acts: readonly MadeAct[], receipts: readonly Receipt[]): ActRuling['code'] {
  const { key, seq, act } = made;
  const first = acts.find((other) => other.act.seat === act.seat && other.key !== null);
  if (key === null) return first && first.seq < seq ? 'act-by-other-device' : 'act-not-signed';
  const isOwned = receipts.some(({ seat, keys }) => seat === act.seat && keys?.includes(key));
  return key === first?.key || isOwned ? 'act-signed' : 'act-by-other-device';
}

function firstDisowned(stored: CheckedHistory, receipts: readonly Receipt[]): number | undefined {
  const acts = new Acts(stored, receipts);
  return (acts.unaccounted('white')[0] ?? acts.unaccounted('black')[0])?.seq;
}

/**
 * Who made the act at event `asked`, or else the one in dispute. `stored` is what passed the audit of the server's
 * own rows, and `together` is the verification of the server's files with the player's.
 */
export function ruleOnAct(
  stored: CheckedHistory | undefined,
  receipts: readonly Receipt[],
  together: Verification | undefined,
  asked: number | undefined,
): ActRuling | null {
  const [failure, flaw] = [together?.report.failure, together?.flaw];
  if (flaw?.kind === 'forgery' && failure?.signed && flaw.seq === (asked ?? flaw.seq))
    return { code: 'act-forged', seq: flaw.seq, seat: flaw.seat, act: [tellEvent(flaw.event)] };
  if (!stored) return null;

  const acts = stored.acts();
  const actAt = (seq: number | null | undefined): MadeAct | undefined =>
    acts.find((made) => made.seq === seq);
  // A stray copy of an act puts that act in dispute. The ruling on it comes from the record all the same.
  const made = asked
    ? actAt(asked)
    : (actAt(failure?.seq) ?? actAt(flaw?.event.seq) ?? actAt(firstDisowned(stored, receipts)));
  if (!made) return null;
  const { seq, act } = made;
  return {
    code: codeOf(made, acts, receipts),
    seq,
    seat: act.seat,
    act: stored.events.slice(seq - 1, seq).map(tellEvent),
  };
}
