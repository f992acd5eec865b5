import { createHash, createHmac, createPublicKey, verify } from 'node:crypto';
import { readFileSync } from 'node:fs';
import Ajv from 'ajv/dist/2020.js';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { makeSpecs } from '../../scripts/specs/specs.js';
import {
  autoplay,
  computerStrategy,
  createMatch,
  joinMatch,
  MatchClient,
  memoryStore,
} from '../../src/entry/client.js';
import { startTestServer } from '../support/server.js';

const read = (name) => JSON.parse(readFileSync(`docs/specs/${name}.json`, 'utf8'));

test('the published files are what the code makes: run `npm run specs`', async () => {
  for (const [path, contents] of Object.entries(await makeSpecs()))
    expect(readFileSync(path, 'utf8'), path).toBe(contents);
});

const server = await startTestServer();
afterAll(() => server.close());

test.for(['sealed', 'classic', 'live'])(
  'every frame and the receipt of a %s match fit the schemas',
  async (dice) => {
    const frames = { client: [], server: [] };
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (data, ...rest) {
      frames[this.url ? 'client' : 'server'].push(JSON.parse(data));
      send.call(this, data, ...rest);
    };
    onTestFinished(() => void Object.assign(WebSocket.prototype, { send }));

    const host = await createMatch(server.url, { name: 'Ann', variant: 'backgammon', length: 1, dice });
    const guest = await joinMatch(server.url, host.id, { name: 'Bob', invite: host.invite });
    const clients = await Promise.all(
      [host, guest].map((ticket) =>
        MatchClient.connect({ server: server.url, ...ticket, store: memoryStore() }),
      ),
    );
    await Promise.all(clients.map((client) => autoplay(client, computerStrategy('beginner'))));
    for (const client of clients) client.close();

    const ajv = new Ajv({ strict: false, validateFormats: false, code: { optimize: false } }).addSchema(
      read('event.schema'),
      'event.schema.json',
    );
    const samples = {
      'client-frame': frames.client,
      'server-frame': frames.server,
      receipt: clients.map((client) => client.receipt()),
    };
    for (const [name, values] of Object.entries(samples)) {
      const fits = ajv.compile(read(`${name}.schema`));
      expect(values.length, name).toBeGreaterThan(1);
      expect(
        values.filter((value) => !fits(value)),
        name,
      ).toEqual([]);
      expect(fits({ ...values[0], type: 7, match: 7 }), name).toBe(false);
    }
    const thrown = samples.receipt[0].events.find(({ type }) => type === 'thrown');
    expect(
      ajv.validate(read('server-frame.schema'), {
        type: 'update',
        events: [{ ...thrown, dice: [0, 7] }],
        heads: [],
        notes: [],
      }),
    ).toBe(false);
  },
);

describe('the vectors, worked out from the manual with none of our code', () => {
  const vectors = read('vectors');
  const bytes = (hex) => Buffer.from(hex, 'hex');
  const sha256 = (data) => createHash('sha256').update(data).digest('hex');
  const hmac = (key, text) => createHmac('sha256', key).update(text).digest();
  const sorted = (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  const canonical = (value) => JSON.stringify(value, sorted);
  function roll(key, n, attempt = 0) {
    const [byte] = hmac(key, `roll:${n}:${attempt}`);
    return byte >= 252 ? roll(key, n, attempt + 1) : [Math.floor((byte % 36) / 6) + 1, (byte % 6) + 1];
  }

  test('canonical JSON, the chain and commitments', () => {
    for (const { value, text } of vectors.canonicalJson) expect(canonical(value)).toBe(text);
    for (const { previous, event, hash } of vectors.chain)
      expect(sha256(`fairgammon/1:event:${previous}:${canonical(event)}`)).toBe(hash);
    for (const { match, game, seat, n, payload, commitment } of vectors.commitments)
      expect(sha256(`fairgammon/1:${match}:${game}:${seat}:${n}:${payload}`)).toBe(commitment);
  });

  test('each scheme', () => {
    const { sequences, offsets, classic, mixed } = vectors.archived;
    const from = (own, other) =>
      sequences[own]
        .split(' ')
        .slice((offsets[own] - 1) * 2 + offsets[other] - 1)
        .slice(0, 6)
        .map((text) => text.split(':').map(Number));
    const [white, black] = [from('white', 'black'), from('black', 'white')];
    expect({ white, black }).toEqual(classic);
    expect(white.map((dice, n) => dice.map((die, i) => ((die + black[n][i]) % 6) + 1))).toEqual(mixed);

    for (const { n, shares, dice } of vectors.live.throws) {
      const made = ['white', 'black'].map((seat) =>
        hmac(bytes(vectors.live.secrets[seat]), `fairgammon/1:share:${n}`),
      );
      expect(made).toEqual([bytes(shares.white), bytes(shares.black)]);
      expect(roll(bytes(sha256(Buffer.concat(made))), n)).toEqual(dice);
    }
    for (const { seed, fingerprint, text, rolls } of vectors.seeded) {
      const mask = text ? hmac(bytes(seed), text) : Buffer.alloc(32);
      const key = bytes(seed).map((byte, index) => byte ^ mask[index]);
      expect([sha256(bytes(seed)), rolls.map((_, n) => roll(key, n + 1))]).toEqual([fingerprint, rolls]);
    }
  });

  test('sealed dice', () => {
    for (const { match, game, seat, seatKey, salt, start, ...vector } of vectors.sealed) {
      const secret = hmac(bytes(seatKey), `fairgammon/1:dice:${match}:${game}:${seat}:${salt}`);
      const derive = (text) => hmac(secret, `fairgammon/1:${text}`);
      const throws = Array.from({ length: 40 }, (_, block) => [...derive(`throws:${block}`)])
        .flat()
        .filter((byte) => byte < 252)
        .slice(0, 1000)
        .map((byte) => `${Math.floor((byte % 36) / 6) + 1}:${(byte % 6) + 1}`);
      const link = { 1001: derive('chain-end').toString('hex') };
      for (let p = 1000; p >= 1; p--)
        link[p] = sha256(`fairgammon/1:link:${match}:${game}:${seat}:${p}:${throws[p - 1]}:${link[p + 1]}`);
      expect(vector).toEqual({
        secret: secret.toString('hex'),
        fileKey: derive('file-key').toString('hex').slice(0, 32),
        sequence: throws.join(' '),
        end: link[1001],
        commitment: link[1],
        openings: [0, 1, 2, 3, 4, 5].map((n) => ({
          throws: throws.slice(n === 0 ? 0 : start + n - 1, start + n).join(' '),
          next: link[start + n + 1],
        })),
      });
    }
  });

  test('a head and acts', () => {
    const { publicKey, keyId, match, seq, hash, head, acts } = vectors.signatures;
    const key = createPublicKey({
      format: 'jwk',
      key: { kty: 'OKP', crv: 'Ed25519', x: bytes(publicKey).toString('base64url') },
    });
    const holds = (message, { signature }) => verify(null, Buffer.from(message), key, bytes(signature));
    expect(sha256(bytes(publicKey)).slice(0, 32)).toBe(keyId);
    expect(holds(`fairgammon/1:head:${match}:${seq}:${hash}`, head)).toBe(true);
    expect(
      acts.map((signed) =>
        holds(`fairgammon/1:act:${match}:white:${seq}:${hash}:${canonical(signed.act)}`, signed),
      ),
    ).toEqual([true, true, true, true]);
  });
});
