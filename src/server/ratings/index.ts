// Rates members by their matches, in a way that anyone can recompute. It goes on where members are turned off.
import { readInSteps } from '../accounts/index.js';
import type { Module } from '../module.js';
import type { Services } from '../services.js';
import { ratedResults } from './book.js';
import { ratingRoutes } from './routes.js';

export { enter, readTable } from './book.js';

export function ratingsModule(services: Services): Module {
  const { rating, ratingPoint, rivalry } = services.database.prisma;
  return {
    mount(app) {
      ratingRoutes(app, services);
      services.followers.add(ratedResults(services));
    },
    exportMember: async (member) => ({
      ratings: await rating.findMany({ where: { member } }),
      ratingHistory: await readInSteps(
        services,
        member,
        (gt, take) =>
          ratingPoint.findMany({ where: { member, entry: { gt } }, orderBy: { entry: 'asc' }, take }),
        ({ entry }) => entry,
      ),
      rivalries: await rivalry.findMany({ where: { OR: [{ low: member }, { high: member }] } }),
    }),
    // Others' ratings follow from these rows, which have the member's number and no name.
    eraseMember: null,
    sweeps: null,
    reseal: null,
    recover: null,
  };
}
