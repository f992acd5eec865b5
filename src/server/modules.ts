import { accountsModule, Members } from './accounts/index.js';
import { adminModule } from './admin/index.js';
import { backupsModule } from './backups/index.js';
import { clubsModule, teamOf } from './clubs/index.js';
import { hostsModule } from './hosts/index.js';
import type { Module } from './module.js';
import { createPlay, playModule } from './play/index.js';
import { profilesModule } from './profiles/index.js';
import { progressModule } from './progress/index.js';
import { publicLogModule } from './public-log/index.js';
import { Push, pushModule } from './push/index.js';
import { ratingsModule } from './ratings/index.js';
import { rematches, Seating, type SeatingContext, seatingModule } from './seating/index.js';
import type { Services } from './services.js';
import { OperatorPages, siteModule } from './site/index.js';
import { Director, tournamentsModule } from './tournaments/index.js';

export interface Site extends SeatingContext {
  /** Each uses only those before it. */
  readonly modules: readonly Module[];
}

/** Puts the server together, and starts nothing. */
export function assemble(services: Services): Site {
  const modules: Module[] = [];
  const members = new Members(services, modules);
  const play = createPlay({ ...services, members, push: new Push(services) }, () => rematches(context));
  const context: SeatingContext = { ...play, seating: new Seating(play) };
  const director = new Director(context, (id) => teamOf(services.database.prisma, id));
  const pages = new OperatorPages(services);
  modules.push(
    accountsModule(context),
    pushModule(context),
    playModule(context),
    publicLogModule(context),
    ratingsModule(context),
    seatingModule(context),
    hostsModule(context),
    tournamentsModule(context, director),
    clubsModule({ ...context, director }),
    backupsModule(context),
    adminModule(context, () => pages.faults()),
    profilesModule(context),
    progressModule(context),
    siteModule(context, pages),
  );
  return Object.assign(context, { modules });
}
