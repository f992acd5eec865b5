import { createECDH } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { loadKeptSecret } from '../keys/kept-secret.js';
import type { Services } from '../services.js';

export const VAPID_SECRET = 'VAPID key';

/** A signed header is good for 12 hours, and Apple asks that it be made at most once an hour. */
const HEADERS_KEPT = { max: 100, ttl: 2 * 3600_000 };

/** The key by which push services know this site (RFC 8292). It is made when it is first needed. */
export class Vapid {
  readonly #services: Services;
  readonly #headers = new LRUCache<string, string>(HEADERS_KEPT);
  #keys: { readonly publicKey: string; readonly privateKey: string } | undefined;

  constructor(services: Services) {
    this.#services = services;
  }

  async publicKey(): Promise<string> {
    return (await this.#load()).publicKey;
  }

  async authorization(endpoint: string, site: string): Promise<string> {
    const { getVapidHeaders } = await import('web-push');
    const { publicKey, privateKey } = await this.#load();
    const [audience, subject] = [new URL(endpoint).origin, `https://${site}`];
    const key = `${audience} ${subject}`;
    const header =
      this.#headers.get(key) ??
      getVapidHeaders(audience, subject, publicKey, privateKey, 'aes128gcm').Authorization;
    this.#headers.set(key, header);
    return header;
  }

  async #load(): Promise<{ readonly publicKey: string; readonly privateKey: string }> {
    if (this.#keys) return this.#keys;
    const secret = Buffer.from(await loadKeptSecret(this.#services, VAPID_SECRET), 'hex');
    const pair = createECDH('prime256v1');
    pair.setPrivateKey(secret);
    this.#keys = { publicKey: pair.getPublicKey('base64url'), privateKey: secret.toString('base64url') };
    return this.#keys;
  }
}
