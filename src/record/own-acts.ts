import { stringify } from 'safe-stable-stringify';
import { keyIdOf } from './head.js';
import type { Receipt, SentCommand } from './receipt.js';
import type { MadeAct } from './signing.js';

/** `refused`: this device signed it, and was told that it had not been carried out. */
export type Origin = 'own' | 'refused' | 'foreign';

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
    // A client that kept no list is taken at its word, but it never signed.
    if (made.seq <= (commandsFrom ?? events.length)) return made.key === null ? 'own' : 'foreign';
    if (made.key !== null) return keys.includes(made.key) ? this.#originOfSigned(made) : 'foreign';
    if (keys.length > 0) return 'foreign';
    // A command stands for its seat's next act and no later one, or the server could keep it for a better moment.
    for (let after = made.previous; after < made.seq; after++)
      if (this.#sent(made, after).some(({ refused }) => !refused)) return 'own';
    return 'foreign';
  }

  /** With no command for it, another device of the player has the same key. */
  #originOfSigned(made: MadeAct): Origin {
    const sent = this.#sent(made, made.seen ?? 0);
    return sent.length > 0 && sent.every(({ refused }) => refused) ? 'refused' : 'own';
  }

  #sent({ act }: MadeAct, after: number): SentCommand[] {
    const { commands = [] } = this.#receipt;
    for (const command of commands.slice(this.#indexed)) {
      const byId = this.#sentAfter.get(command.after) ?? new Map<string, SentCommand>();
      if (!byId.get(command.id)?.refused) byId.set(command.id, command);
      this.#sentAfter.set(command.after, byId);
    }
    this.#indexed = commands.length;
    return [...(this.#sentAfter.get(after)?.values() ?? [])].filter(
      (command) => stringify(command.act) === stringify(act),
    );
  }
}

/** Whether this is the opponent's first act, and not under the key that the invitation named. */
export function defiesInvitation({ seat, opponentKey }: Receipt, { act, previous, key }: MadeAct): boolean {
  return (
    opponentKey !== undefined && act.seat !== seat && previous === 0 && (key && keyIdOf(key)) !== opponentKey
  );
}
