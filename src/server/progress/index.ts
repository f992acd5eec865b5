// Carries a member's kept matches from one of their devices to the others. It reviews nothing, and shows them to nobody else.
import { type Entry, type ProgressFile, progressFileOf } from '../../api/progress.js';
import type { AccountsContext } from '../accounts/index.js';
import type { Module } from '../module.js';
import { lockProgress, pageAfter } from './entries.js';
import { beginEpoch } from './epoch.js';
import { progressRoutes } from './routes.js';

async function fileOf({ database, fairQueue }: AccountsContext, member: number): Promise<ProgressFile> {
  // One that changes meanwhile comes again.
  const entries = new Map<string, Entry>();
  for (let after = 0, owed = 0; ; ) {
    const page = await fairQueue.run(
      `progress ${member}`,
      () => pageAfter(database.prisma, member, after),
      owed,
    );
    if (page.place === after) return progressFileOf([...entries.values()]);
    for (const entry of page.entries) entries.set(entry.id, entry);
    [after, owed] = [page.place, page.bytes];
  }
}

export function progressModule(context: AccountsContext): Module {
  return {
    mount(app) {
      if (context.members.isOffered) progressRoutes(app, context);
    },
    exportMember: async (member) => ({ progress: await fileOf(context, member) }),
    // The rows go with the member's own. The lock keeps an exchange from adding any meanwhile.
    eraseMember: lockProgress,
    sweeps: null,
    reseal: null,
    async recover({ history }) {
      if (history) await beginEpoch(context.database.prisma);
      return [];
    },
  };
}
