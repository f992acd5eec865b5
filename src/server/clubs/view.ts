import type { ClubCard, ClubList, ClubView } from '../../api/clubs.js';
import type { PublicMember } from '../../game/protocol/index.js';
import type { AccountsContext } from '../accounts/index.js';
import type { Club, Member } from '../db/generated/client.js';
import type { Transaction } from '../db/transaction.js';
import { activeOwner, asRole, audienceOf, BELONGS, organises, type Visit } from './access.js';
import { eventsOf, shownTo } from './events.js';
import { inviteTo } from './membership.js';
import { seasonView } from './seasons.js';

const PUBLIC_LISTED = 50;
const MOST_NAMED = 1000;

/** By name, the owner first. */
function peopleIn(
  transaction: Transaction,
  club: string,
  roles: string[],
): Promise<(PublicMember & { role: string })[]> {
  return transaction.$queryRaw`
    SELECT number, name, role FROM club_members JOIN members ON number = member
    WHERE club = ${club} AND role = ANY(${roles}::text[]) ORDER BY role <> 'owner', lower(name), number LIMIT ${MOST_NAMED}`;
}

export async function cardOf(
  transaction: Transaction,
  { id, name, description, rules }: Club,
): Promise<ClubCard> {
  const organisers = await peopleIn(transaction, id, ['owner', 'organiser']);
  return {
    ...{ id, name, description, rules },
    memberCount: await transaction.clubMember.count({ where: { club: id, ...BELONGS } }),
    organisers: organisers.map((one) => ({ ...one, role: one.role === 'owner' ? 'owner' : 'organiser' })),
  };
}

export async function viewOf(context: AccountsContext, visit: Visit): Promise<ClubView> {
  const { prisma } = context.database;
  const { club, role } = visit;
  const { id, timeZone, isPublic, suspendedFor } = club;
  const weeklies = await prisma.$queryRaw<(ClubView['weeklies'][number] & { listed: boolean })[]>`
    SELECT id, name, listed, local_start AS "localStart", stopped_for AS "stoppedFor"
    FROM club_weeklies JOIN tournaments USING (id) WHERE club = ${id} ORDER BY number`;
  const seasons = await prisma.clubSeason.findMany({ where: { club: id }, orderBy: { number: 'desc' } });
  const [latest] = await prisma.$queryRaw<{ id: string }[]>`
    SELECT id FROM club_events JOIN tournaments ON id = tournament WHERE club = ${id} ORDER BY number DESC LIMIT 1`;
  return {
    ...(await cardOf(prisma, club)),
    // What a club was suspended for may well be its text.
    ...(suspendedFor !== null && { description: '', rules: '' }),
    ...{ timeZone, isPublic, suspendedFor, role },
    isActive: !!(await activeOwner(context, prisma, club)),
    members: role ? await peopleIn(prisma, id, ['member']) : [],
    removed: organises(role) ? await peopleIn(prisma, id, ['removed']) : [],
    invite: organises(role) && suspendedFor === null ? await inviteTo(context, club) : null,
    events: shownTo(audienceOf(visit), await eventsOf(prisma, id, null)),
    latestEvent: (organises(role) && latest?.id) || null,
    weeklies: shownTo(audienceOf(visit), weeklies),
    seasons: seasons.map(seasonView),
  };
}

/** The visitor's own, and then the newest that are public. */
export async function clubsFor(
  { club, clubMember }: Transaction,
  visitor: Member | undefined,
): Promise<ClubList['clubs']> {
  const select = { id: true, name: true };
  const where = { member: visitor?.number ?? 0, ...BELONGS };
  const own = await clubMember.findMany({
    where,
    include: { parent: { select } },
    orderBy: { parent: { number: 'asc' } },
  });
  const others = await club.findMany({
    where: { isPublic: true, suspendedFor: null, members: { none: where } },
    select,
    orderBy: { number: 'desc' },
    take: PUBLIC_LISTED,
  });
  return [
    ...own.map(({ parent, role }) => ({ ...parent, role: asRole(role) })),
    ...others.map((other) => ({ ...other, role: null })),
  ];
}
