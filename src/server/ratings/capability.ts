import type { Capability } from '../capability.js';
import { ratedResults } from './book.js';
import { ratingRoutes } from './routes.js';
import { settings } from './settings.js';

/** Rates members by their matches, in a way that anyone can recompute. It goes on where members are turned off. */
export const ratings: Capability = {
  settings,

  async mount(app, context) {
    ratingRoutes(app, context);
    context.followers.add(ratedResults(context.database.prisma));
  },
};
