import type { FastifyReply } from 'fastify';
import type { Piscina } from 'piscina';
import { sha256Hex } from '../../game/dice/index.js';
import { addressOf } from '../http/context.js';
import { requireStillWaiting } from '../http/turns.js';
import { matchesHash, randomToken } from '../keys/secrets.js';
import { FairQueue } from '../node/fair-queue.js';
import type { Logger } from '../node/log.js';
import { threadFor } from '../node/thread.js';

/** Enough for a move to go first, and little enough that a busy machine still lets members in. */
const LOWER_PRIORITY = 5;

/** A hash takes as long as fifty requests, so hashes have a queue and a thread of their own. */
export class Passwords {
  readonly #queue = new FairQueue();
  readonly #thread: Piscina;

  constructor(log: Logger) {
    this.#thread = threadFor('accounts/password-worker.js', log, { niceIncrement: LOWER_PRIORITY });
  }

  /** Addresses take turns, so a sign-in waits for about one hash of each other address. */
  inTurn<Result>(reply: FastifyReply, work: () => Promise<Result>): Promise<Result> {
    reply.request.endTurn();
    return this.#queue.run(addressOf(reply.request), () => {
      requireStillWaiting(reply);
      return work();
    });
  }

  hash(password: string, salt = randomToken(16)): Promise<string> {
    return this.#thread.run([password, salt]);
  }

  async verify(password: string, hash: string): Promise<boolean> {
    const [salt] = hash.split(':');
    return matchesHash(await this.hash(password, salt), sha256Hex(hash));
  }

  /** Lets the hash in hand finish, so that its request ends as any other whose sender has gone. */
  close(): Promise<void> {
    return this.#thread.close();
  }
}
