import { createHash, createPrivateKey, generateKeyPairSync, randomBytes, sign } from 'node:crypto';
import { isoCBOR } from '@simplewebauthn/server/helpers';

const [USER_PRESENT, HAS_CREDENTIAL] = [0x01, 0x40];

const sha256 = (data) => createHash('sha256').update(data).digest();
const encode = (bytes) => Buffer.from(bytes).toString('base64url');
const decode = (text) => Buffer.from(text, 'base64url');

/** Like most passkeys that are synchronised between devices, it keeps its counter at zero. */
const authenticatorData = (rpId, flags) => Buffer.concat([sha256(rpId), Buffer.of(flags, 0, 0, 0, 0)]);

const credential = ({ id }, response) => ({ id, rawId: id, type: 'public-key', response });

export function newPasskey() {
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  return { id: encode(randomBytes(16)), key: privateKey.export({ format: 'jwk' }) };
}

/** What a browser answers to `navigator.credentials.create`. */
export function attestation(passkey, { challenge, rp }, origin) {
  const [id, x, y] = [passkey.id, passkey.key.x, passkey.key.y].map(decode);
  // biome-ignore format: a COSE key for ES256
  const publicKey = isoCBOR.encode(new Map([[1, 2], [3, -7], [-1, 1], [-2, x], [-3, y]]));
  const head = authenticatorData(rp.id, USER_PRESENT | HAS_CREDENTIAL);
  const authData = Buffer.concat([head, Buffer.alloc(16), Buffer.of(0, id.length), id, publicKey]);
  return credential(passkey, {
    clientDataJSON: encode(JSON.stringify({ type: 'webauthn.create', challenge, origin })),
    attestationObject: encode(
      isoCBOR.encode(new Map(Object.entries({ fmt: 'none', attStmt: new Map(), authData }))),
    ),
  });
}

/** What a browser answers to `navigator.credentials.get`. */
export function assertion(passkey, { challenge, rpId }, origin) {
  const clientData = JSON.stringify({ type: 'webauthn.get', challenge, origin });
  const data = authenticatorData(rpId, USER_PRESENT);
  const key = createPrivateKey({ key: passkey.key, format: 'jwk' });
  return credential(passkey, {
    clientDataJSON: encode(clientData),
    authenticatorData: encode(data),
    signature: encode(sign('sha256', Buffer.concat([data, sha256(clientData)]), key)),
  });
}
