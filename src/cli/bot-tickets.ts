import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import lockfile from 'proper-lockfile';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod';
import { ticketSchema } from '../game/protocol/index.js';
import { FairgammonError } from '../sdk/error.js';

const keptTicketSchema = ticketSchema.extend({ version: z.literal(1), server: z.string() });
export type KeptTicket = z.infer<typeof keptTicketSchema>;

/** A bot that is running keeps its lock fresh. One that has crashed lets go of it within this time. */
const STALE_MS = 5000;
const LOCKING = {
  realpath: false,
  stale: STALE_MS,
  retries: { retries: STALE_MS / 250 + 4, factor: 1, minTimeout: 250 },
  onCompromised: (): void => {},
};

/** The seats of the bot's unfinished matches, on disk, so that it can go back to them after a crash. */
export class BotTickets {
  readonly #folder: string;

  constructor(receiptsFolder: string) {
    this.#folder = join(receiptsFolder, '.bot-tickets');
  }

  async unfinished(server: string): Promise<KeptTicket[]> {
    const names = (existsSync(this.#folder) ? await readdir(this.#folder) : []).filter((name) =>
      name.endsWith('.json'),
    );
    // Another bot may finish a match meanwhile.
    const texts = await Promise.all(
      names.map((name) => readFile(join(this.#folder, name), 'utf8').catch(() => 'null')),
    );
    return texts.flatMap((text) => {
      const { data } = keptTicketSchema.safeParse(JSON.parse(text));
      return data?.server === server ? data : [];
    });
  }

  /** Keeps the ticket until `play` has finished its match. Does nothing if another bot is playing it. */
  async hold(ticket: KeptTicket, play: () => Promise<void>): Promise<void> {
    const path = join(this.#folder, `${ticket.id}-${ticket.seat}.json`);
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    const unlock = await lockfile.lock(path, LOCKING).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ELOCKED') throw error;
    });
    if (!unlock) return;
    try {
      await writeFileAtomic(path, JSON.stringify(keptTicketSchema.parse(ticket)), { mode: 0o600 });
      await play().catch(async (error) => {
        // The server or the client has said no, and would say so again.
        if (error instanceof FairgammonError && !error.retryable) await rm(path);
        throw error;
      });
      await rm(path);
    } finally {
      await unlock();
    }
  }
}
