import { expect, test } from 'vitest';
import { makeSequenceLine } from '../../../../src/game/dice/index.js';
import { lockedFileFault, lockSequence, unlockSequence } from '../../../../src/game/record/locked-file.js';
import { zipOf } from '../../../support/match-files.js';
import { sevenZip } from '../../../support/seven-zip.js';
import { seededSequence } from '../../../support/simulation.js';

const KEY = '0123456789abcdef'.repeat(2);
const sequence = seededSequence(1);
const line = makeSequenceLine('white', sequence);
const file = await lockSequence('white', sequence, KEY);
const locked = (entries, options) => zipOf(entries, { password: KEY, level: 0, ...options });
const renamed = (bytes) =>
  Buffer.from(Buffer.from(bytes).toString('latin1').replace('white.txt', 'white.exe'), 'latin1');

test('a locked file opens with its key, and with no other', async () => {
  expect(await lockedFileFault('white', file)).toBeUndefined();
  expect(await unlockSequence('white', file, KEY)).toBe(sequence);
  expect(await unlockSequence('white', file, 'f'.repeat(32))).toBeUndefined();
  expect(await unlockSequence('white', file.with(500, file[500] ^ 1), KEY)).toBeUndefined();
  expect(
    await unlockSequence('white', await locked({ 'white.txt': line.replace(/\d\n/, '7\n') }), KEY),
  ).toBeUndefined();
});

test.for([
  ['no ZIP', () => Buffer.from(line), 'not a sound ZIP'],
  ['nothing', () => new Uint8Array(), 'not a sound ZIP'],
  ["the other seat's", () => lockSequence('black', sequence, KEY), 'white.txt and nothing else'],
  ['a program', () => locked({ 'white.exe': line }), 'white.txt and nothing else'],
  ['a second entry', () => locked({ 'white.txt': 'a', 'more.txt': 'b' }), 'white.txt and nothing else'],
  ['another name in its first header', () => renamed(file), 'not a sound ZIP'],
  ['bytes before it', () => Buffer.concat([Buffer.from('MZ'), file]), 'not a sound ZIP'],
  ['bytes after it', () => Buffer.concat([file, Buffer.from('hello')]), 'not a sound ZIP'],
  ['a comment', () => Buffer.concat([file.subarray(0, -2), Buffer.from('\x05\0hello')]), 'no comment'],
  ['no lock', () => locked({ 'white.txt': line }, { password: undefined }), 'AES-256'],
  ['ZipCrypto', () => locked({ 'white.txt': line }, { zipCrypto: true }), 'AES-256'],
  ['AES-128', () => locked({ 'white.txt': line }, { encryptionStrength: 1 }), 'AES-256'],
  ['compression', () => locked({ 'white.txt': line }, { level: 6 }), 'not be compressed'],
  ['a short text', () => locked({ 'white.txt': line.slice(4) }), '4017 bytes'],
  ['a long text', () => locked({ 'white.txt': line + line }), 'too large'],
])('a file is refused for %s', async ([, make, fault]) => {
  expect(await lockedFileFault('white', await make())).toContain(fault);
});

test('7-Zip opens such a file, and can make one @programs', async ({ skip, onTestFinished }) => {
  const zip = sevenZip({ skip, onTestFinished });
  zip.write('ours.zip', file);
  zip.run('x', `-p${KEY}`, 'ours.zip');
  expect(zip.read('white.txt').toString()).toBe(`Player1 (white):\t${sequence}\n`);
  zip.run('a', '-mx=0', '-mem=AES256', `-p${KEY}`, 'theirs.zip', 'white.txt');
  expect(await unlockSequence('white', zip.read('theirs.zip'), KEY)).toBe(sequence);
});
