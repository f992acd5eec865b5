import { createECDH } from 'node:crypto';
import type { JWK, JWTPayload } from 'jose';
import { LRUCache } from 'lru-cache';
import { loadKeptSecret } from '../keys/kept-secret.js';
import type { Services } from '../services.js';

export const VAPID_SECRET = 'VAPID key';

/** A signed header is good for 12 hours, and Apple asks that it be made at most once an hour. */
const HEADERS_KEPT = { max: 100, ttl: 2 * 3600_000, ttlResolution: 0 };

interface Keys {
  readonly publicKey: string;
  readonly privateKey: JWK;
}

/** The key by which push services know this site (RFC 8292). It is made when it is first needed. */
export class Vapid {
  readonly #services: Services;
  readonly #headers: LRUCache<string, string>;
  #keys: Keys | undefined;

  constructor(services: Services) {
    this.#services = services;
    this.#headers = new LRUCache({ ...HEADERS_KEPT, perf: services.clock });
  }

  async publicKey(): Promise<string> {
    return (await this.#load()).publicKey;
  }

  async authorization(endpoint: string, site: string): Promise<string> {
    const claims = { aud: new URL(endpoint).origin, sub: `https://${site}` };
    const key = `${claims.aud} ${claims.sub}`;
    const kept = this.#headers.get(key);
    if (kept) return kept;
    const header = await this.#sign(claims);
    this.#headers.set(key, header);
    return header;
  }

  async #sign(claims: JWTPayload): Promise<string> {
    const { SignJWT } = await import('jose/jwt/sign');
    const { publicKey, privateKey } = await this.#load();
    const token = await new SignJWT(claims)
      .setProtectedHeader({ typ: 'JWT', alg: 'ES256' })
      .setExpirationTime('12h')
      .sign(privateKey);
    return `vapid t=${token}, k=${publicKey}`;
  }

  async #load(): Promise<Keys> {
    if (this.#keys) return this.#keys;
    const secret = Buffer.from(await loadKeptSecret(this.#services, VAPID_SECRET), 'hex');
    const pair = createECDH('prime256v1');
    pair.setPrivateKey(secret);
    // An uncompressed point: one byte that says so, and then its two coordinates.
    const point = pair.getPublicKey();
    const [x, y] = [point.toString('base64url', 1, 33), point.toString('base64url', 33)];
    const privateKey = { kty: 'EC', crv: 'P-256', x, y, d: secret.toString('base64url') };
    this.#keys = { publicKey: point.toString('base64url'), privateKey };
    return this.#keys;
  }
}
