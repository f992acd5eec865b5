// A club's beginning and its end.
import { Temporal } from 'temporal-polyfill';
import { clubRefusal } from '../../api/club-refusals.js';
import type { ClubDetails } from '../../api/clubs.js';
import type { Member } from '../db/generated/client.js';
import { lock, type Transaction, transact } from '../db/transaction.js';
import { randomToken } from '../keys/secrets.js';
import type { Services } from '../services.js';
import { mayOrganise } from '../tournaments/index.js';
import { windUpEvents } from './lapse.js';
import { requireRoomToJoin, requireRoomToOwn } from './membership.js';

/** Opens its first season too, named after the year. The same request again gives the same club. */
export async function foundClub(services: Services, founder: Member, details: ClubDetails): Promise<string> {
  const { clock, config, database, news } = services;
  if (!mayOrganise(config, founder)) throw clubRefusal('forbidden', 'not-an-organiser');
  const [id, now] = [randomToken(8), new Date(clock.now())];
  const owner = { member: founder.number, role: 'owner' };
  const { year } = Temporal.Instant.from(now.toISOString()).toZonedDateTimeISO(details.timeZone);
  return transact(database.prisma, async (transaction) => {
    await lock(transaction, `clubs of ${founder.number}`);
    const same = await transaction.club.findFirst({ where: { ...details, members: { some: owner } } });
    if (same) return same.id;
    await requireRoomToOwn(transaction, founder.number);
    await requireRoomToJoin(transaction, founder.number);
    await transaction.club.create({
      data: {
        ...details,
        id,
        createdAt: now,
        inviteSalt: randomToken(),
        members: { create: { ...owner, since: now } },
        seasons: { create: { number: 1, name: String(year), startedAt: now } },
      },
    });
    news.publish(['clubs'], transaction);
    return id;
  });
}

/** Its tournaments stay, since their records are signed. */
export async function deleteClub(services: Services, transaction: Transaction, id: string): Promise<void> {
  await windUpEvents(services, transaction, id);
  await transaction.club.deleteMany({ where: { id } });
}
