import type { Transaction } from './db/transaction.js';
import type { App } from './http/context.js';
import type { Reseal } from './keys/reseal.js';
import type { Loss } from './node/recovery.js';
import type { Sweep } from './node/sweep.js';

/**
 * What has changed about a member: their name, their rights or the account's existence (`standing`), whom they block,
 * which of their devices are still signed in, or which seats of a guest they have adopted.
 */
export type MemberChange = 'standing' | 'blocks' | 'devices' | 'seats';

/**
 * A part of the server, which alone writes its tables. It must answer each question about what they hold,
 * with null where there is nothing to do, so that none can be forgotten.
 */
export interface Module {
  /** Adds its routes, jobs, followers and topics of news, in a scope of its own. */
  mount(app: App): void | Promise<void>;

  /** What it keeps about a member, as fields of their download. */
  readonly exportMember: ((member: number) => Promise<object>) | null;
  /** Runs in the transaction that deletes an account, and once more after `withdrawMember`. */
  readonly eraseMember: ((transaction: Transaction, member: number) => Promise<unknown>) | null;
  /** Ends what a deleted member had under way, and erases what is too much for one transaction. It is called until it succeeds. */
  withdrawMember?(member: number): Promise<void>;
  /** Runs in the transaction that makes the change. Moves wait for it, so it does only what this change calls for. */
  memberChanged?(transaction: Transaction, member: number, change: MemberChange): Promise<unknown>;
  /** Tells the pages that show the member, once the change is committed. */
  announceMember?(member: number, change: MemberChange): Promise<unknown>;

  /** Delete what has outlived its use. A table that none of them reaches is evidence, or has a limit of its own. */
  readonly sweeps: readonly Sweep[] | null;
  /** Runs in the transaction that deletes the matches of invitations that nobody accepted. */
  forgetMatches?(transaction: Transaction, matches: number[]): Promise<unknown>;

  /** Puts all that it keeps sealed through `reseal`, when the sealing key changes. No node is running then. */
  readonly reseal: ((transaction: Transaction, reseal: Reseal) => Promise<void>) | null;
  /** Makes its data safe after a loss, with no node running, and gives sentences for the operator. */
  readonly recover: ((loss: Loss) => Promise<string[]>) | null;
}

/** For a module without tables, or whose rows name nobody, hold no secret, need no sweep and cannot be outdated by a restore. */
export const NOTHING_PRIVATE = {
  exportMember: null,
  eraseMember: null,
  sweeps: null,
  reseal: null,
  recover: null,
} as const;
