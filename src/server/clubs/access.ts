// Who may see a club, and who may change it.
import { clubRefusal } from '../../api/club-refusals.js';
import { ROLES, type Role } from '../../api/clubs.js';
import { requireInGoodStanding } from '../accounts/index.js';
import type { Club, Member } from '../db/generated/client.js';
import { lock, type Transaction, transact } from '../db/transaction.js';
import type { SeatingContext } from '../seating/index.js';
import type { Services } from '../services.js';
import { type Director, mayOrganise } from '../tournaments/index.js';

export interface ClubsContext extends SeatingContext {
  readonly director: Director;
}

/** A club as one person finds it. Their role is null if they do not belong to it. */
export interface Visit {
  readonly club: Club;
  readonly role: Role | null;
}

/** Conditions on the rows of a club's members. */
export const BELONGS = { role: { in: [...ROLES] } };
export const ORGANISES = { role: { in: ['owner', 'organiser'] } };

export function organises(role: Role | null): boolean {
  return role === 'owner' || role === 'organiser';
}

export function asRole(stored: string | undefined): Role | null {
  return ROLES.find((role) => role === stored) ?? null;
}

export async function roleIn(
  { clubMember }: Transaction,
  club: string,
  member: number,
): Promise<Role | null> {
  return asRole((await clubMember.findUnique({ where: { club_member: { club, member } } }))?.role);
}

export async function findClub(transaction: Transaction, id: string): Promise<Club> {
  const club = await transaction.club.findUnique({ where: { id } });
  if (!club) throw clubRefusal('not-found', 'no-such-club');
  return club;
}

export function isVisible({ club, role }: Visit): boolean {
  return role !== null || (club.isPublic && club.suspendedFor === null);
}

export type Audience = 'members' | 'visitors';

export function audienceOf({ role }: Visit): Audience {
  return role === null ? 'visitors' : 'members';
}

/** A club that the visitor may not see is refused like one that does not exist. */
export async function visit(
  transaction: Transaction,
  id: string,
  visitor: Member | undefined,
): Promise<Visit> {
  const club = await findClub(transaction, id);
  const role = visitor ? await roleIn(transaction, id, visitor.number) : null;
  if (!isVisible({ club, role })) throw clubRefusal('not-found', 'no-such-club');
  return { club, role };
}

/** Changes to one club take turns, on all nodes, and its pages hear of each. */
export async function lockClub({ news }: Services, transaction: Transaction, id: string): Promise<void> {
  await lock(transaction, `club ${id}`);
  news.publish([`club:${id}`, 'clubs'], transaction);
}

export function reviseClub<Result>(
  services: Services,
  id: string,
  change: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  return transact(services.database.prisma, async (transaction) => {
    await lockClub(services, transaction, id);
    return change(transaction);
  });
}

export function requireNotSuspended({ suspendedFor }: Club): void {
  if (suspendedFor !== null) throw clubRefusal('forbidden', 'club-suspended');
}

/** The owner is an organiser too. Nobody manages a club while it is suspended, or while they are. */
export async function requireRole(
  transaction: Transaction,
  id: string,
  member: Member,
  needed: 'owner' | 'organiser',
): Promise<Visit> {
  const { club, role } = await visit(transaction, id, member);
  requireInGoodStanding(member);
  if (!organises(role)) throw clubRefusal('forbidden', 'organisers-only');
  if (needed === 'owner' && role !== 'owner') throw clubRefusal('forbidden', 'owner-only');
  requireNotSuspended(club);
  return { club, role };
}

/** The owner, by whose right to organise the club holds events. Undefined while it may hold none. */
export async function activeOwner(
  { config }: Services,
  transaction: Transaction,
  club: Club,
): Promise<Member | undefined> {
  const row = await transaction.clubMember.findFirst({ where: { club: club.id, role: 'owner' } });
  const owner = row && (await transaction.member.findUnique({ where: { number: row.member } }));
  return owner && club.suspendedFor === null && mayOrganise(config, owner) ? owner : undefined;
}

/** The organisers of the club that holds a tournament, if one does. */
export async function teamOf({ clubEvent }: Transaction, tournament: string): Promise<number[] | undefined> {
  const club = await clubEvent.findUnique({ where: { tournament } }).parent({
    select: { members: { where: ORGANISES } },
  });
  return club?.members.map(({ member }) => member);
}
