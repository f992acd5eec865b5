import type { ChainedEvent } from '../../../protocol/index.js';
import type { Receipt } from '../../../record/receipt.js';
import { actsIn, type MadeAct } from '../../../record/signing.js';
import { Acts } from '../../../verify/events/acts.js';
import type { Report } from '../../../verify/index.js';
import type { Telling } from '../../../verify/input/telling.js';
import { tellEvent } from '../timeline.js';
import type { ActRuling } from './protocol.js';

function rulingOf(code: ActRuling['code'], { seq, act }: MadeAct, events: Telling['events']): ActRuling {
  return { code, seq, seat: act.seat, act: events.slice(seq - 1, seq).map(tellEvent) };
}

function codeOf(made: MadeAct, acts: readonly MadeAct[], tellings: readonly Telling[]): ActRuling['code'] {
  const { seat } = made.act;
  const first = acts.find(({ act }) => act.seat === seat) ?? made;
  const receipts = tellings.flatMap(({ receipt }) => (receipt?.seat === seat ? receipt : []));
  if (made.key === null) {
    const hadKey = acts.some(({ act, seq, key }) => act.seat === seat && seq < made.seq && key !== null);
    return hadKey ? 'act-by-other-device' : 'act-not-signed';
  }
  // A list of keys is easily edited. But a device that went on with its own dice took the first key for its own.
  const beganHere = ({ events, games: [page] }: Receipt): boolean =>
    events.length >= first.seq && (page?.sequence ?? page?.secret) !== undefined && page?.game === 1;
  const ownsFirstKey = receipts.length === 0 || receipts.some(beganHere);
  const isOwned =
    (made.key === first.key && ownsFirstKey) || receipts.some(({ keys }) => keys?.includes(made.key ?? ''));
  return isOwned ? 'act-signed' : 'act-by-other-device';
}

function firstDisowned(stored: readonly ChainedEvent[], tellings: readonly Telling[]): number | undefined {
  const acts = new Acts(stored, tellings);
  return (acts.unaccounted('white')[0] ?? acts.unaccounted('black')[0])?.seq;
}

/**
 * Who made the act at event `asked`, or else the one in dispute. `report` is on the server's files and the
 * player's together, and `soundTo` says how many of the stored events passed their own audit.
 */
export function ruleOnAct(
  stored: { readonly events: readonly ChainedEvent[]; readonly soundTo: number },
  tellings: readonly Telling[],
  report: Report | null,
  asked: number | undefined,
): ActRuling | null {
  const { failure } = report ?? {};
  const sound = stored.events.slice(0, stored.soundTo);
  const seq = asked ?? failure?.seq ?? firstDisowned(sound, tellings);
  if (failure?.code === 'forged-act' && failure.signed && failure.seq === seq) {
    const shown = tellings.findLast(({ file }) => file === failure.file)?.events ?? stored.events;
    const forged = actsIn(shown).find((made) => made.seq === seq);
    if (forged) return rulingOf('act-forged', forged, shown);
  }
  const acts = actsIn(sound);
  const made = acts.find((candidate) => candidate.seq === seq);
  return made ? rulingOf(codeOf(made, acts, tellings), made, sound) : null;
}
