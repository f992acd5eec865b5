// What the log signs: https://c2sp.org/tlog-checkpoint, in a note of https://c2sp.org/signed-note
import { equalBytes } from '@noble/curves/utils.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { base64 } from '@scure/base';
import { type SigningKey, VerifyingKey } from '../ed25519.js';
import type { Hash } from './merkle.js';

export interface Checkpoint {
  /** Names the log, and its key. */
  readonly origin: string;
  readonly size: number;
  readonly root: Hash;
}

const ED25519 = Uint8Array.of(1);
const ID_BYTES = 4;

const KEY = /^([^\s+]+)\+[0-9a-f]{8}\+([A-Za-z\d+/]{44})$/;
const BODY = /^(.+)\n(0|[1-9]\d{0,14})\n([A-Za-z\d+/]{42}[AEIMQUYcgkosw048]=)\n(?:.+\n)*(?=\n)/;
const SIGNATURE = /^— (\S+) ([A-Za-z\d+/]{90}[AEIMQUYcgkosw048]=)$/gm;

function idOf(origin: string, publicKey: string): Uint8Array {
  return sha256(concatBytes(utf8ToBytes(`${origin}\n`), ED25519, hexToBytes(publicKey))).subarray(
    0,
    ID_BYTES,
  );
}

export function makeVerifierKey(origin: string, publicKey: string): string {
  const encoded = base64.encode(concatBytes(ED25519, hexToBytes(publicKey)));
  return `${origin}+${bytesToHex(idOf(origin, publicKey))}+${encoded}`;
}

export async function signCheckpoint({ origin, size, root }: Checkpoint, key: SigningKey): Promise<string> {
  const body = `${origin}\n${size}\n${base64.encode(root)}\n`;
  const signature = hexToBytes(await key.sign(new TextEncoder().encode(body)));
  return `${body}\n— ${origin} ${base64.encode(concatBytes(idOf(origin, key.publicKey), signature))}\n`;
}

/** Undefined unless the note is a checkpoint of the key's log, and signed with that key. Other signatures are passed over. */
export async function openCheckpoint(note: string, verifierKey: string): Promise<Checkpoint | undefined> {
  const [, origin, encoded] = KEY.exec(verifierKey) ?? [];
  const [body, stated, size, root] = BODY.exec(note) ?? [];
  if (!origin || !encoded || !body || !root || stated !== origin) return undefined;
  const publicKey = bytesToHex(base64.decode(encoded).subarray(ED25519.length));
  if (makeVerifierKey(origin, publicKey) !== verifierKey) return undefined;

  const id = idOf(origin, publicKey);
  const [signed] = [...note.slice(body.length).matchAll(SIGNATURE)]
    .flatMap(([, name, signature = '']) => (name === origin ? [base64.decode(signature)] : []))
    .filter((signature) => equalBytes(signature.subarray(0, ID_BYTES), id));
  const isSigned =
    signed &&
    (await new VerifyingKey(publicKey).hasSigned(
      new TextEncoder().encode(body),
      bytesToHex(signed.subarray(ID_BYTES)),
    ));
  return isSigned ? { origin, size: Number(size), root: base64.decode(root) } : undefined;
}
