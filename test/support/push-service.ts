// Stands in for a browser's push service and for the browser behind it. It shares no code with the server's library.
import { createDecipheriv, createECDH, createPublicKey, hkdfSync, randomBytes, verify } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

const hkdf = (secret, salt, info, bytes) => Buffer.from(hkdfSync('sha256', secret, salt, info, bytes));

/** RFC 8291, for a message of one record. */
function decrypt(body: Buffer, own, auth: Buffer): string {
  const [salt, keyEnd] = [body.subarray(0, 16), 21 + body[20]];
  const sender = body.subarray(21, keyEnd);
  const info = Buffer.concat([Buffer.from('WebPush: info\0'), own.getPublicKey(), sender]);
  const secret = hkdf(own.computeSecret(sender), auth, info, 32);
  const decipher = createDecipheriv(
    'aes-128-gcm',
    hkdf(secret, salt, 'Content-Encoding: aes128gcm\0', 16),
    hkdf(secret, salt, 'Content-Encoding: nonce\0', 12),
  ).setAuthTag(body.subarray(-16));
  const padded = Buffer.concat([decipher.update(body.subarray(keyEnd, -16)), decipher.final()]);
  return padded.subarray(0, padded.lastIndexOf(2)).toString();
}

/** RFC 8292. */
function isSignedBy(publicKey: string, authorization: string, audience: string): boolean {
  const [, signed, signature, key] = /^vapid t=(.+)\.(.+), k=(.+)$/.exec(authorization) ?? [];
  if (key !== publicKey) return false;
  const point = Buffer.from(key, 'base64url');
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString('base64url'));
  const { aud, exp, sub } = JSON.parse(Buffer.from(signed.split('.')[1], 'base64url').toString());
  const hoursLeft = (exp - Date.now() / 1000) / 3600;
  const signer = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } });
  return (
    aud === audience &&
    /^(https|mailto):/.test(sub) &&
    hoursLeft > 0 &&
    hoursLeft <= 24 &&
    verify(
      'sha256',
      Buffer.from(signed),
      { key: signer, dsaEncoding: 'ieee-p1363' },
      Buffer.from(signature, 'base64url'),
    )
  );
}

export async function startPushService() {
  const devices = new Map();
  const server = createServer(async (request, response) => {
    const [device, body] = [devices.get(request.url), await buffer(request)];
    const { authorization = '', ttl, 'content-encoding': encoding } = request.headers;
    if (!device) return response.writeHead(404).end();
    device.requests++;
    if (!device.answer) return undefined;
    const isInOrder = ttl && encoding === 'aes128gcm' && isSignedBy(device.serverKey, authorization, origin);
    const [status, headers] = isInOrder ? device.answer : [403];
    if (status === 201) device.messages.push(JSON.parse(device.decrypt(body)));
    response.writeHead(status, headers).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;

  return {
    origin,
    close: () => server.close().closeAllConnections(),

    /** A new subscription, which takes only what is signed with that key. A test may change its `answer`, or make it null for none. */
    subscribe(serverKey: string) {
      const [own, auth, path] = [
        createECDH('prime256v1'),
        randomBytes(16),
        `/${randomBytes(16).toString('hex')}`,
      ];
      const keys = { p256dh: own.generateKeys('base64url'), auth: auth.toString('base64url') };
      const device = {
        subscription: { endpoint: origin + path, expirationTime: null, keys },
        serverKey,
        answer: [201],
        requests: 0,
        messages: [],
        decrypt: (body) => decrypt(body, own, auth),
      };
      devices.set(path, device);
      return device;
    },
  };
}
