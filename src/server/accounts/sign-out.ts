import type { RouteContext } from '../http/context.js';
import type { Transaction } from '../play/store/endings.js';
import { matchesOf } from './own-seats.js';
import { voidUntracedTokens } from './seat-tokens.js';

/**
 * The one way in which a member's sessions and program tokens end. `end` deletes their rows, and the devices
 * that had them lose their seats on every node.
 */
export function signOutDevices(
  { rooms }: RouteContext,
  member: number,
  end: (transaction: Transaction) => Promise<unknown>,
): Promise<void> {
  return rooms.revise(async (transaction) => {
    await end(transaction);
    await voidUntracedTokens(transaction, member);
    return matchesOf(transaction, member);
  });
}
