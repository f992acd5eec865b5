import { createHmac } from 'node:crypto';
import { loadKeptSecret } from '../keys/kept-secret.js';
import type { Services } from '../services.js';

export const SECRET_NAME = 'secret of sessions';

/** Signs cookies and derives recovery codes, so that a copy of the database alone gives neither. */
export class SiteSecret {
  readonly #services: Pick<Services, 'database' | 'sealer'>;
  #value: string | undefined;

  constructor(services: Pick<Services, 'database' | 'sealer'>) {
    this.#services = services;
  }

  /** The first call reads the database, so none may be made within a transaction. */
  async value(): Promise<string> {
    this.#value ??= await loadKeptSecret(this.#services, SECRET_NAME);
    return this.#value;
  }

  async sign(text: string, encoding: 'base64' | 'hex'): Promise<string> {
    const key = await this.value();
    return createHmac('sha256', key).update(text).digest(encoding);
  }
}
