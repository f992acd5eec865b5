// The link with which an admin starts an organiser off, who need not have an account yet.
import { clubRefusal } from '../../api/club-refusals.js';
import { CLUB_LIMITS, type OrganiserLink } from '../../api/clubs.js';
import { refused } from '../../game/protocol/index.js';
import { DAY_MS } from '../../platform/time-units.js';
import {
  type AccountsContext,
  allowOrganising,
  type Caller,
  findMember,
  makeInvitation,
  needsInvitation,
  requireInGoodStanding,
} from '../accounts/index.js';
import { nativeSha256, randomToken } from '../keys/secrets.js';

export async function makeOrganiserLink(context: AccountsContext, origin: string): Promise<OrganiserLink> {
  const { clock, config, database, members } = context;
  if (!members.isOffered)
    throw refused('not-now', 'An organiser is a member, and this site has MEMBERS=off.');
  const { organiserInvitation } = database.prisma;
  const [invite, now] = [randomToken(16), clock.now()];
  const until = now + CLUB_LIMITS.organiserInviteDays * DAY_MS;
  await organiserInvitation.create({ data: { hash: nativeSha256(invite), until } });
  const link = new URL(`/clubs/new#invite=${invite}`, origin);
  if (needsInvitation(config)) {
    const signUp = await makeInvitation(context, origin, {
      note: 'An organiser',
      days: CLUB_LIMITS.organiserInviteDays,
    });
    link.hash += `&${new URL(signUp.link).hash.slice(1)}`;
  }
  return { link: link.href, until: new Date(until).toISOString() };
}

/** One who may organise already loses nothing by a link that is spent, so the request is safe to repeat. */
export function acceptOrganiserLink(
  { clock, members }: AccountsContext,
  caller: Caller,
  invite: string,
): Promise<void> {
  requireInGoodStanding(caller.member);
  const { number } = caller.member;
  return members.reviseAs(caller, 'standing', async (transaction) => {
    const where = { hash: nativeSha256(invite), until: { gt: clock.now() } };
    if ((await transaction.organiserInvitation.deleteMany({ where })).count > 0)
      await allowOrganising(transaction, number);
    else if (!(await findMember(transaction, number)).organiser)
      throw clubRefusal('wrong-invite', 'old-organiser-link');
  });
}
