// The site under check, as it is seen from outside.
import { setTimeout as sleep } from 'node:timers/promises';
import type * as z from 'zod';
import { matchRecordSchema } from '../../game/record/match-record.js';
import { get, getBytes, matchUrl } from '../../sdk/api.js';
import { FairgammonError } from '../../sdk/error.js';
import { RETRY_PATIENTLY } from '../../sdk/http.js';
import type { InputFile } from '../../verify/index.js';
import { follow } from '../log-mirror.js';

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

  ask<Answer>(path: `/${string}`, schema: z.ZodType<Answer>): Promise<Answer> {
    return get(schema, this.url, path, RETRY_PATIENTLY);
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
    const download = (path: string): Promise<Uint8Array> =>
      getBytes(matchUrl(this.url, match, path), RETRY_PATIENTLY);
    try {
      const bytes = await download('/record');
      const files: InputFile[] = [{ name: `the record of ${match}`, bytes }];
      const record = matchRecordSchema.safeParse(
        await new Response(bytes.slice()).json().catch(() => undefined),
      );
      let game = 0;
      for (const event of record.data?.events ?? []) {
        if (event.type === 'game-opened') game++;
        if (event.type !== 'archive-sealed') continue;
        files.push({ name: `game-${game}.zip`, bytes: await download(`/games/${game}/archive`) });
      }
      return files;
    } catch (error) {
      if (error instanceof FairgammonError && (error.code === 'not-found' || error.code === 'match-running'))
        return error.code;
      throw error;
    }
  }
}
