import { schemeOf, sequenceFault } from '../../dice/index.js';
import { actOf, addressOf, type Moment, refusalOf } from '../../match/index.js';
import { type Command, LIMITS, type Note, RefusedError } from '../../protocol/index.js';
import { opponentOf, type Seat } from '../../rules/index.js';
import { summaryOf } from '../../store/matches/match-store.js';
import { nativeSha256 } from '../keys/secrets.js';
import type { Services } from '../services.js';
import type { Authority } from './authority.js';
import type { Plan } from './draft.js';
import { openMatch } from './open-match.js';

async function planUpload(authority: Authority, seat: Seat, sequence: string, moment: Moment): Promise<Plan> {
  const { state } = authority.ledger;
  const fault = sequenceFault(sequence);
  if (fault)
    throw new RefusedError({ code: 'bad-sequence', message: `The sequence is not usable: ${fault}.` });
  const act = { type: 'uploaded', seat } as const;
  const secrets = { sequences: { [seat]: sequence } };
  const refusal =
    refusalOf(state, act) ??
    schemeOf(state.dice.scheme).secretMismatch(state.dice, secrets, addressOf(state), nativeSha256);
  if (refusal) throw new RefusedError(refusal);
  const stored = authority.vault.deposit(state, seat, sequence);
  return { ...(await authority.plan(act, moment)), sequence: stored };
}

function planChat({ ledger }: Authority, seat: Seat, text: string, { now }: Moment): Plan {
  if (ledger.chatLines >= LIMITS.chatLinesInMatch) {
    throw new RefusedError({
      code: 'limit-reached',
      message: `A match has at most ${LIMITS.chatLinesInMatch} lines of chat.`,
    });
  }
  return { notes: [{ type: 'chat', at: now, seat, text }] };
}

async function planRematch(
  services: Services,
  { ledger, row }: Authority,
  seat: Seat,
  { now }: Moment,
): Promise<Plan | undefined> {
  const { stage, white, black } = ledger.state;
  if (stage !== 'ended')
    throw new RefusedError({ code: 'match-running', message: 'This match is not over yet.' });
  if (!black || !row.blackTokenHash)
    throw new RefusedError({ code: 'not-now', message: 'There was no opponent.' });
  if (ledger.hasRematch || ledger.wantsRematch[seat]) return undefined;

  const offer: Note = { type: 'rematch-offered', at: now, seat };
  if (!ledger.wantsRematch[opponentOf(seat)]) return { notes: [offer] };
  const { variant, length, cube, dice, clock, listed } = summaryOf(row);
  const rematch = await openMatch(
    services,
    { variant, length, cube, dice, clock, listed },
    { ...black, tokenHash: row.blackTokenHash },
    { ...white, tokenHash: row.whiteTokenHash },
  );
  return { notes: [offer, { type: 'rematch-created', at: now, id: rematch.row.id }] };
}

/** What a seated player's command adds to the match. */
export function planCommand(
  services: Services,
  authority: Authority,
  seat: Seat,
  command: Exclude<Command, { type: 'sign' }>,
  moment: Moment,
): Plan | Promise<Plan | undefined> {
  switch (command.type) {
    case 'upload':
      return planUpload(authority, seat, command.sequence, moment);
    case 'chat':
      return planChat(authority, seat, command.text, moment);
    case 'rematch':
      return planRematch(services, authority, seat, moment);
    default:
      return authority.plan(actOf(authority.ledger.state, seat, command), moment);
  }
}
