// Joining a club, leaving it, and who has which role.
import { clubRefusal, requireRoom } from '../../api/club-refusals.js';
import { CLUB_LIMITS, type Role } from '../../api/clubs.js';
import { sha256Hex } from '../../game/dice/index.js';
import { type AccountsContext, findMember } from '../accounts/index.js';
import type { Club } from '../db/generated/client.js';
import type { Transaction } from '../db/transaction.js';
import { matchesHash } from '../keys/secrets.js';
import type { Services } from '../services.js';
import { mayOrganise } from '../tournaments/index.js';
import {
  BELONGS,
  ORGANISES,
  organises,
  requireNotSuspended,
  reviseClub,
  roleIn,
  type Visit,
} from './access.js';

/** Hex digits: 128 bits. */
const INVITE_LENGTH = 32;

/** Not within a transaction, since the site's secret may have to be read. */
export async function inviteTo({ members }: AccountsContext, { id, inviteSalt }: Club): Promise<string> {
  return (await members.secret.sign(`invitation to club ${id} from ${inviteSalt}`, 'hex')).slice(
    0,
    INVITE_LENGTH,
  );
}

export async function clubInviting(context: AccountsContext, id: string, invite: string): Promise<Club> {
  const club = await context.database.prisma.club.findUnique({ where: { id } });
  if (!club || !matchesHash(invite, sha256Hex(await inviteTo(context, club))))
    throw clubRefusal('wrong-invite', 'old-invitation');
  requireNotSuspended(club);
  return club;
}

export async function requireRoomToOwn({ clubMember }: Transaction, member: number): Promise<void> {
  requireRoom(
    await clubMember.count({ where: { member, role: 'owner' } }),
    CLUB_LIMITS.owned,
    'too-many-owned',
  );
}

export async function requireRoomToJoin({ clubMember }: Transaction, member: number): Promise<void> {
  requireRoom(
    await clubMember.count({ where: { member, ...BELONGS } }),
    CLUB_LIMITS.joined,
    'too-many-joined',
  );
}

async function setRole(
  { clock }: Services,
  { clubMember }: Transaction,
  key: { club: string; member: number },
  role: Role | 'removed',
): Promise<void> {
  const update = { role, since: new Date(clock.now()) };
  await clubMember.upsert({ where: { club_member: key }, create: { ...key, ...update }, update });
}

export async function join(
  context: AccountsContext,
  club: string,
  member: number,
  invite: string,
): Promise<void> {
  const { inviteSalt } = await clubInviting(context, club, invite);
  await reviseClub(context, club, async (transaction) => {
    const { clubMember } = transaction;
    const isStillValid = await transaction.club.count({
      where: { id: club, inviteSalt, suspendedFor: null },
    });
    if (!isStillValid) throw clubRefusal('wrong-invite', 'old-invitation');
    const known = await clubMember.findUnique({ where: { club_member: { club, member } } });
    if (known?.role === 'removed') throw clubRefusal('forbidden', 'was-removed');
    if (known) return;
    requireRoom(
      await clubMember.count({ where: { club, ...BELONGS } }),
      CLUB_LIMITS.members,
      'too-many-members',
    );
    await requireRoomToJoin(transaction, member);
    await setRole(context, transaction, { club, member }, 'member');
  });
}

/** A club that has lost its owner lasts for as long as anybody is in it. */
export async function dropIfEmpty({ club }: Transaction, id: string): Promise<void> {
  await club.deleteMany({ where: { id, members: { none: BELONGS } } });
}

export function leave(services: Services, club: string, member: number): Promise<void> {
  return reviseClub(services, club, async (transaction) => {
    const role = await roleIn(transaction, club, member);
    const isSuspended = await transaction.club.count({ where: { id: club, suspendedFor: { not: null } } });
    // The owner of a suspended club can neither hand it over nor delete it.
    if (role === 'owner' && !isSuspended) throw clubRefusal('not-now', 'owner-stays');
    await transaction.clubMember.deleteMany({ where: { club, member, ...BELONGS } });
    await dropIfEmpty(transaction, club);
  });
}

/** The former owner takes the role that is given. */
export async function handOver(
  services: Services,
  transaction: Transaction,
  key: { club: string; member: number },
  formerRole: Role,
): Promise<void> {
  if ((await roleIn(transaction, key.club, key.member)) === 'owner') return;
  if (!mayOrganise(services.config, await findMember(transaction, key.member)))
    throw clubRefusal('forbidden', 'heir-may-not-organise');
  await requireRoomToOwn(transaction, key.member);
  await transaction.clubMember.updateMany({
    where: { club: key.club, role: 'owner' },
    data: { role: formerRole, since: new Date(services.clock.now()) },
  });
  await setRole(services, transaction, key, 'owner');
}

/** Any organiser can remove an ordinary member. All else is for the owner. */
export async function changeRole(
  services: Services,
  transaction: Transaction,
  { club: { id: club }, role: own }: Visit,
  member: number,
  role: Role | 'removed',
): Promise<void> {
  const { clubMember } = transaction;
  const key = { club, member };
  if (await clubMember.count({ where: { ...key, role } })) return;
  const before = await roleIn(transaction, club, member);
  if (before === null) throw clubRefusal('not-found', 'not-in-club');
  if (own !== 'owner' && (organises(before) || role !== 'removed'))
    throw clubRefusal('forbidden', 'owner-only');
  if (before === 'owner') throw clubRefusal('not-now', 'owner-stays');
  if (before === 'member' && role !== 'removed') {
    const organisers = await clubMember.count({ where: { club, ...ORGANISES } });
    requireRoom(organisers, CLUB_LIMITS.organisers, 'too-many-organisers');
  }
  if (role === 'owner') await handOver(services, transaction, key, 'organiser');
  else await setRole(services, transaction, key, role);
}
