import { stringify } from 'safe-stable-stringify';
import { keyIdOf } from './head.js';
import type { Receipt, SentCommand } from './receipt.js';
import type { MadeAct } from './signing.js';

/**
 * `same-key`: this device did not send it, but another of the player's has its key.
 * `refused`: this device sent it, and then was told no, or sent another command in its place.
 */
export type Origin = 'sent' | 'same-key' | 'refused' | 'foreign';

export function isOwn(origin: Origin): boolean {
  return origin === 'sent' || origin === 'same-key';
}

/** Tells which acts in a receipt's seat its device accounts for. It follows the receipt as that grows. */
export class OwnActs {
  readonly #receipt: Receipt;
  readonly #sentAfter = new Map<number, Map<string, SentCommand>>();
  #indexed = 0;

  constructor(receipt: Receipt) {
    this.#receipt = receipt;
  }

  originOf(made: MadeAct): Origin {
    const { commandsFrom, events, keys = [] } = this.#receipt;
    if (made.key !== null) return keys.includes(made.key) ? this.#originOfSigned(made) : 'foreign';
    // A client that kept no list is taken at its word.
    if (made.seq <= (commandsFrom ?? events.length)) return 'sent';
    if (keys.length > 0) return 'foreign';
    // A command stands for its seat's next act and no later one, or the server could keep it for a better moment.
    for (let after = made.previous; after < made.seq; after++)
      if (this.#commandsFor(made, after).some(({ refused }) => !refused)) return 'sent';
    return 'foreign';
  }

  /** The commands that were sent on seeing this event, each once and marked if it was refused. */
  sentAfter(seq: number): SentCommand[] {
    const { commands = [] } = this.#receipt;
    for (const command of commands.slice(this.#indexed)) {
      const byId = this.#sentAfter.get(command.after) ?? new Map<string, SentCommand>();
      if (command.refused || !byId.has(command.id)) byId.set(command.id, command);
      this.#sentAfter.set(command.after, byId);
    }
    this.#indexed = commands.length;
    return [...(this.#sentAfter.get(seq)?.values() ?? [])];
  }

  #originOfSigned(made: MadeAct): Origin {
    const sent = this.#commandsFor(made, made.seen ?? 0);
    if (sent.length === 0) return 'same-key';
    return sent.every(({ refused }) => refused) ? 'refused' : 'sent';
  }

  #commandsFor({ act }: MadeAct, after: number): SentCommand[] {
    return this.sentAfter(after).filter((command) => stringify(command.act) === stringify(act));
  }
}

/** Whether this is the opponent's first act, and not under the key that the invitation named. */
export function defiesInvitation({ seat, opponentKey }: Receipt, { act, previous, key }: MadeAct): boolean {
  return (
    opponentKey !== undefined && act.seat !== seat && previous === 0 && (key && keyIdOf(key)) !== opponentKey
  );
}
