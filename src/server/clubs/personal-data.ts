import type { Transaction } from '../db/transaction.js';
import type { Services } from '../services.js';
import { mayOrganise } from '../tournaments/index.js';
import { lockClub, ORGANISES } from './access.js';
import { windUpEvents } from './lapse.js';
import { dropIfEmpty } from './membership.js';

export async function clubsOf({ clubMember }: Transaction, member: number): Promise<string[]> {
  return (await clubMember.findMany({ where: { member }, orderBy: { club: 'asc' } })).map(({ club }) => club);
}

export async function exportClubs(prisma: Transaction, member: number): Promise<object> {
  const rows = await prisma.clubMember.findMany({ where: { member }, include: { parent: true } });
  return {
    clubs: rows.map(({ role, since, parent: { id, name, description, rules } }) => ({
      ...{ id, name, role, since },
      ...(role === 'owner' && { description, rules }),
    })),
    clubScores: await prisma.clubScore.findMany({ where: { member }, omit: { member: true } }),
  };
}

/** The first with whom the club can go on holding events, or else the first of all. */
async function heirAmong(
  { config }: Services,
  { member }: Transaction,
  team: number[],
): Promise<number | undefined> {
  const members = await member.findMany({ where: { number: { in: team } } });
  const allowed = members.filter((one) => mayOrganise(config, one)).map(({ number }) => number);
  return team.find((number) => allowed.includes(number)) ?? team[0];
}

/** Their scores stay under the number, since the others' places follow from them. */
export async function eraseFromClubs(
  services: Services,
  transaction: Transaction,
  member: number,
): Promise<void> {
  const { clubMember } = transaction;
  for (const club of await clubsOf(transaction, member)) {
    await lockClub(services, transaction, club);
    await clubMember.deleteMany({ where: { club, member } });
    const team = await clubMember.findMany({
      where: { club, ...ORGANISES },
      orderBy: [{ since: 'asc' }, { member: 'asc' }],
    });
    if (team.length === 0) await windUpEvents(services, transaction, club);
    else if (team.every(({ role }) => role !== 'owner')) {
      const heir = await heirAmong(
        services,
        transaction,
        team.map(({ member }) => member),
      );
      await clubMember.updateMany({ where: { club, member: heir }, data: { role: 'owner' } });
    }
    await dropIfEmpty(transaction, club);
  }
}
