// The site under check, as it is seen from outside.
import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import type * as z from 'zod';
import { API } from '../../game/protocol/index.js';
import { matchRecordSchema } from '../../game/record/match-record.js';
import { getArchive, getMatchFile, read, requestAgain } from '../../sdk/api.js';
import { FairgammonError } from '../../sdk/error.js';
import type { InputFile } from '../../verify/index.js';
import { follow, WHEN_SLOWED } from '../log-mirror.js';

const LOOK_AGAIN_MS = 1000;

/** Something that an honest site does not do. */
export class Difference extends Error {}

export class Site {
  readonly url: string;
  readonly #patienceMs: number;
  #log: Parameters<typeof follow>[1];

  constructor(url: string, patienceMs: number) {
    this.url = url;
    this.#patienceMs = patienceMs;
  }

  ask<Answer>(path: string, schema: z.ZodType<Answer>): Promise<Answer> {
    return pRetry(() => read(schema, requestAgain(new URL(API + path, this.url))), WHEN_SLOWED);
  }

  /** The log and the ratings follow a match's end by a second or two, each at its own pace. */
  async comesTrue(look: () => Promise<boolean>): Promise<boolean> {
    for (let waited = 0; !(await look()); waited += LOOK_AGAIN_MS) {
      if (waited >= this.#patienceMs) return false;
      await sleep(LOOK_AGAIN_MS);
    }
    return true;
  }

  /** The public log, with at least so many leaves if it grows to that in time. */
  async log(size: number): Promise<{ key: string; leaves: readonly string[] }> {
    if (!this.#log || this.#log.leaves.length < size)
      await this.comesTrue(async () => {
        const found = await follow(this.url, this.#log);
        if ('misdeed' in found) throw new Difference(found.misdeed);
        this.#log = found;
        return found.leaves.length >= size;
      });
    return this.#log ?? { key: '', leaves: [] };
  }

  /** A match's record and archives, unchecked; or the site's reason for having none. */
  async filesOf(match: string): Promise<InputFile[] | 'not-found' | 'match-running'> {
    try {
      const text = await pRetry(() => getMatchFile(this.url, match, 'record'), WHEN_SLOWED);
      const files: InputFile[] = [{ name: `the record of ${match}`, bytes: new TextEncoder().encode(text) }];
      const record = matchRecordSchema.safeParse(await new Response(text).json().catch(() => undefined));
      let game = 0;
      for (const event of record.data?.events ?? []) {
        if (event.type === 'game-opened') game++;
        if (event.type !== 'archive-sealed') continue;
        const bytes = await pRetry(() => getArchive(this.url, match, game), WHEN_SLOWED);
        files.push({ name: `game-${game}.zip`, bytes });
      }
      return files;
    } catch (error) {
      if (error instanceof FairgammonError && (error.code === 'not-found' || error.code === 'match-running'))
        return error.code;
      throw error;
    }
  }
}
