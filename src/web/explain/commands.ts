import { utf8ToBytes } from '@noble/hashes/utils.js';

/** Shell commands that check a game's dice with OpenSSL and none of this program. */
export interface Commands {
  /** Prints the seed's SHA-256. */
  readonly fingerprint: string;
  /** Sets `KEY`, which the other two read. */
  readonly key: string;
  /** Prints the HMAC whose first byte is the first roll. */
  readonly firstRoll: string;
  /** Prints every roll, numbered as in the journal. */
  readonly allRolls: string;
}

/** What the shell, printf or a terminal would act on, and what cannot be seen to be copied. */
const UNSAFE = /^-|['\\%\p{C}\p{Zl}\p{Zp}\u00a0]/gu;

function printing(text: string): string {
  const inOctal = (character: string): string =>
    Array.from(utf8ToBytes(character), (byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
  return `printf '${text.replace(UNSAFE, inOctal)}'`;
}

function hmac(key: string): string {
  return `openssl dgst -sha256 -r -mac HMAC -macopt hexkey:${key}`;
}

/** The shell has no XOR as wide as a seed, so it goes eight digits at a time. */
function keyWithText(seed: string, text: string): string {
  return `SEED=${seed}
MAC=$(${printing(text)} | ${hmac('$SEED')})
KEY=$(for c in 1-8 9-16 17-24 25-32 33-40 41-48 49-56 57-64; do
  printf %08x $((0x$(echo $SEED | cut -c$c) ^ 0x$(echo "$MAC" | cut -c$c)))
done)`;
}

export function commandsFor(seed: string, text: string, rolls: number): Commands {
  return {
    fingerprint: `echo ${seed} | xxd -r -p | openssl dgst -sha256 -r`,
    key: text === '' ? `KEY=${seed}` : keyWithText(seed, text),
    firstRoll: `printf roll:1:0 | ${hmac('$KEY')}`,
    allRolls: `for n in $(seq ${rolls}); do
  k=0 b=255
  while [ $b -ge 252 ]; do
    b=$((0x$(printf roll:%d:%d $n $k | ${hmac('$KEY')} | cut -c1-2)))
    k=$((k + 1))
  done
  echo "$n. $((b % 36 / 6 + 1)):$((b % 6 + 1))"
done`,
  };
}
