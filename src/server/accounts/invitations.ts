// With SIGN_UP=invited, each new member spends an invitation that an admin has made.
// An organiser's link is an invitation too, which also gives the right to organise.
import type * as z from 'zod';
import { retentionMs } from '../../api/retention.js';
import {
  INVITATION_LIMITS,
  type Invitation,
  type InvitationList,
  invitationRefusalText,
  invitationSchema,
  type MadeInvitation,
  type newInvitationSchema,
} from '../../api/sign-up-invitations.js';
import { sha256Hex } from '../../game/dice/index.js';
import { type RefusalCode, RefusedError } from '../../game/protocol/index.js';
import { DAY_MS } from '../../platform/time-units.js';
import { translate } from '../../platform/translate.js';
import type { Config } from '../config.js';
import type { Member, SignUpInvitation } from '../db/generated/client.js';
import type { Transaction } from '../db/transaction.js';
import { randomToken } from '../keys/secrets.js';
import type { Sweep } from '../node/sweep.js';
import type { Services } from '../services.js';

function refusal(code: RefusalCode, why: keyof typeof invitationRefusalText.en): RefusedError {
  const reason = { code: why };
  return new RefusedError({ code, message: translate(invitationRefusalText, reason), reason });
}

function describe(row: SignUpInvitation & { owner?: Member | null }, now: number): Invitation {
  const state = row.state === 'open' && +row.until <= now ? 'expired' : row.state;
  return invitationSchema.parse({ ...row, state, until: row.until.toISOString(), member: row.owner ?? null });
}

export function needsInvitation({ MEMBERS, SIGN_UP }: Config): boolean {
  return MEMBERS === 'on' && SIGN_UP === 'invited';
}

export async function makeInvitation(
  { clock, config, database }: Services,
  origin: string,
  { note, days, organiser }: z.output<typeof newInvitationSchema> & { organiser?: boolean },
): Promise<MadeInvitation> {
  if (config.MEMBERS === 'off') throw refusal('not-now', 'no-invitations');
  const [token, now] = [randomToken(16), clock.now()];
  const row = await database.prisma.signUpInvitation.create({
    data: {
      tokenHash: sha256Hex(token),
      note,
      organiser,
      state: 'open',
      until: new Date(now + days * DAY_MS),
    },
  });
  return {
    ...describe(row, now),
    isRequired: needsInvitation(config),
    link: new URL(`${organiser ? '/clubs/new' : '/account'}#signup=${token}`, origin).href,
  };
}

export async function listInvitations(
  { clock, config, database }: Services,
  before?: number,
): Promise<InvitationList> {
  const { pageSize } = INVITATION_LIMITS;
  const rows = await database.prisma.signUpInvitation.findMany({
    where: { id: { lt: before } },
    include: { owner: true },
    orderBy: { id: 'desc' },
    take: pageSize + 1,
  });
  const invitations = rows.slice(0, pageSize).map((row) => describe(row, clock.now()));
  const next = (rows.length > pageSize && invitations.at(-1)?.id) || null;
  return { isRequired: needsInvitation(config), invitations, next };
}

/** Safe to repeat. */
export async function withdrawInvitation({ clock, database }: Services, id: number): Promise<Invitation> {
  const { signUpInvitation } = database.prisma;
  await signUpInvitation.updateMany({ where: { id, state: 'open' }, data: { state: 'withdrawn' } });
  const row = await signUpInvitation.findUnique({ where: { id } });
  if (!row) throw refusal('not-found', 'no-such-invitation');
  if (row.state === 'used') throw refusal('not-now', 'already-signed-up');
  return describe(row, clock.now());
}

/** Refuses with the cause, unless this token lets somebody sign up now. */
export async function requireInvitation(
  transaction: Transaction,
  token: string | undefined,
  now: number,
): Promise<void> {
  if (!token) throw refusal('wrong-invite', 'invitation-needed');
  const row = await transaction.signUpInvitation.findUnique({ where: { tokenHash: sha256Hex(token) } });
  const state = row ? describe(row, now).state : 'unknown';
  if (state !== 'open') throw refusal('wrong-invite', `invitation-${state}`);
}

/** Gives the member as it leaves them, or nothing unless it is open. Of two who bring one, the second finds it used. */
export async function spendInvitation(
  transaction: Transaction,
  { token, organiser }: { token: string; organiser?: true },
  member: Member,
  now: number,
): Promise<Member | undefined> {
  const [spent] = await transaction.signUpInvitation.updateManyAndReturn({
    where: { tokenHash: sha256Hex(token), organiser, state: 'open', until: { gt: new Date(now) } },
    data: { state: 'used', member: member.number },
  });
  if (!spent?.organiser) return spent && member;
  return transaction.member.update({ where: { number: member.number }, data: { organiser: true } });
}

/** Any that is open in a backup may have been used or withdrawn since. */
export async function voidInvitations({ signUpInvitation }: Transaction): Promise<number> {
  return (await signUpInvitation.updateMany({ where: { state: 'open' }, data: { state: 'withdrawn' } }))
    .count;
}

export function oldInvitations({ signUpInvitation }: Transaction): Sweep {
  return (now, limit) =>
    signUpInvitation.deleteMany({
      where: { until: { lt: new Date(now - retentionMs('signUpInvitation')) } },
      limit,
    });
}
