import {
  type Act,
  actOf,
  diceWait,
  isOverPauseLimit,
  type Moment,
  seatActOf,
  setupWait,
  waitsToMeet,
} from '../../../game/match/index.js';
import {
  type ActSignature,
  LIMITS,
  type MatchCommand,
  type Note,
  type Refusal,
  refused,
  rematchOffersIn,
  type SignedCommand,
} from '../../../game/protocol/index.js';
import { fromNowOn, SIGNATURE_FAULTS, signatureFault } from '../../../game/record/signing.js';
import { opponentOf, SEATS, type Seat } from '../../../game/rules/index.js';
import { DRAINING, type Drains } from '../../node/drains.js';
import { allowed } from '../authority/allowed.js';
import type { Plan, ReadonlyMatch } from '../authority/authority.js';
import type { LedgerView } from '../authority/ledger.js';
import type { PlayServices, Rematches } from '../context.js';
import { checkedUpload, requireFittingKey } from './uploads.js';

function refuse(code: Refusal['code'], message: string): never {
  throw refused(code, message);
}

/** The fields that the act's event carries to show who made it, once they are checked. */
async function signatureOf(
  { signing }: LedgerView,
  asked: Act,
  given: ActSignature,
): Promise<ActSignature | undefined> {
  const act = signing && seatActOf(asked, signing.scheme);
  if (!act) return undefined;
  const held = signing.keys[act.seat]?.hex;
  const [key, { seen, signature }] = [given.key ?? held, given];
  const signed = { seen, signature, ...(key !== held && { key }) };
  const fault = await signatureFault(fromNowOn(signing), act, signed);
  if (fault) refuse(fault === 'stale' ? 'stale-act' : 'bad-signature', SIGNATURE_FAULTS[fault]);
  return signed;
}

/** Offsets are the one thing that the rules let a player repeat at will, and a match has only so many events. */
async function planAct(
  match: ReadonlyMatch,
  seat: Seat,
  command: MatchCommand & ActSignature,
): Promise<Plan | undefined> {
  const { ledger } = match;
  const { state, seats } = ledger;
  const act = allowed(state, actOf(state, seat, command));
  const upload = command.type === 'upload' ? await checkedUpload(state, seat, command) : undefined;
  if (act.type === 'key-given') await requireFittingKey(match, act);
  if (act.type === 'ready' && !diceWait(state)?.from.includes(seat)) return undefined;
  if (act.type === 'offset-picked' && seats[seat].offsetPicks >= LIMITS.offsetPicksInGame)
    refuse('limit-reached', `A player may pick an offset ${LIMITS.offsetPicksInGame} times in a game.`);
  if (act.type === 'pause-wanted' && isOverPauseLimit(state, act, seats[seat].pauseWishes))
    refuse('limit-reached', `A player may ask about a pause ${LIMITS.pauseWishesInMatch} times in a match.`);
  return { act, upload, signature: await signatureOf(ledger, act, command) };
}

function planChat({ state, notes }: LedgerView, seat: Seat, text: string, { now }: Moment): Plan {
  if (state.outcome?.reason === 'aborted') refuse('match-over', 'The site stopped this match, and its chat.');
  if (notes.filter((note) => note.type === 'chat' && note.seat === seat).length >= LIMITS.chatLinesInMatch)
    refuse('limit-reached', `A player has at most ${LIMITS.chatLinesInMatch} lines of chat in a match.`);
  return { notes: [{ type: 'chat', at: now, seat, text }] };
}

async function planRematch(
  { ledger, row }: ReadonlyMatch,
  seat: Seat,
  { now }: Moment,
  rematches: Rematches,
): Promise<Plan | undefined> {
  if (!row.allowsRematch)
    refuse('not-now', 'This match was rated or arranged by its host, and has no rematch.');
  if (ledger.state.stage !== 'ended') refuse('match-running', 'This match is not over yet.');
  if (!row.blackTokenHash) refuse('not-now', 'There was no opponent.');
  const offers = rematchOffersIn(ledger.notes);
  if (offers.includes(seat) || ledger.notes.some(({ type }) => type === 'rematch-created')) return undefined;

  await rematches.vet(row);
  const offer: Note = { type: 'rematch-offered', at: now, seat };
  if (!offers.includes(opponentOf(seat))) return { notes: [offer] };
  return { notes: [offer, { type: 'rematch-created', at: now, id: await rematches.open(row) }] };
}

/**
 * Friends may meet days after one has accepted, and their match starts only then. Their clients keep asking, so it
 * starts when the drain ends. Once one has committed the other is let through, or the first could leave and lose.
 */
async function holdInDrain({ state }: LedgerView, drains: Drains): Promise<void> {
  const isFirst = waitsToMeet(state) && setupWait(state)?.from.length === SEATS.length;
  if (isFirst && (await drains.current())) refuse('on-hold', DRAINING);
}

/** What a seated player's command adds to the match. */
export function planCommand(
  match: ReadonlyMatch,
  seat: Seat,
  command: Exclude<SignedCommand, { type: 'sign' }>,
  moment: Moment,
  { drains, rematches }: Pick<PlayServices, 'drains' | 'rematches'>,
): Plan | undefined | Promise<Plan | undefined> {
  switch (command.type) {
    case 'chat':
      return planChat(match.ledger, seat, command.text, moment);
    case 'rematch':
      return planRematch(match, seat, moment, rematches());
    case 'commit':
      return holdInDrain(match.ledger, drains).then(() => planAct(match, seat, command));
    default:
      return planAct(match, seat, command);
  }
}
