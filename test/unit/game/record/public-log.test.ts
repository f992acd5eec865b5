import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SigningKey } from '../../../../src/game/record/ed25519.js';
import {
  makeVerifierKey,
  openCheckpoint,
  signCheckpoint,
} from '../../../../src/game/record/public-log/checkpoint.js';
import {
  inclusionProof,
  leafHash,
  rootByProof,
  rootOf,
  treeHash,
} from '../../../../src/game/record/public-log/merkle.js';
import {
  makeBundle,
  parseBundle,
  parseTilePath,
  tilePath,
} from '../../../../src/game/record/public-log/tiles.js';

const sha256 = (...parts) => new Uint8Array(createHash('sha256').update(Buffer.concat(parts)).digest());

/** Pairs neighbours level by level, which is not how the code under test does it. */
function naiveRoot(leaves) {
  let level = leaves.map((leaf) => sha256(Buffer.of(0), Buffer.from(leaf)));
  while (level.length > 1)
    level = level.flatMap((hash, at, all) =>
      at % 2 ? [] : [all[at + 1] ? sha256(Buffer.of(1), hash, all[at + 1]) : hash],
    );
  return level[0] ?? sha256();
}

const leavesOf = (size) => Array.from({ length: size }, (_, index) => `leaf ${index}`);
const places = fc
  .integer({ min: 1, max: 70 })
  .chain((size) => fc.record({ size: fc.constant(size), index: fc.nat(size - 1) }));

test('a proof gives the root for its own leaf and place, and for no other', async () => {
  const property = fc.asyncProperty(places, fc.nat(70), async (place, other) => {
    const hashes = leavesOf(place.size).map(leafHash);
    const root = naiveRoot(leavesOf(place.size));
    const proof = await inclusionProof(async (start, count) => rootOf(hashes, start, start + count), place);
    const leaf = hashes[place.index];
    expect(rootByProof(leaf, place, proof)).toEqual(root);
    expect(rootByProof(leafHash('another'), place, proof)).not.toEqual(root);
    expect(rootByProof(leaf, place, [...proof, root])).toBeUndefined();
    if (other !== place.index) expect(rootByProof(leaf, { ...place, index: other }, proof)).not.toEqual(root);
  });
  await fc.assert(property);
});

test('a tree that is cut is built on the very subtrees of the smaller tree', async () => {
  const property = fc.asyncProperty(places, async ({ size, index: cut }) => {
    const hashes = leavesOf(size).map(leafHash);
    const asking = (asked) => async (start, count) =>
      asked.push([start, count]) && rootOf(hashes, start, start + count);
    const [ofSmaller, ofLarger] = [[], []];
    expect(await treeHash(asking(ofSmaller), 0, cut)).toEqual(naiveRoot(leavesOf(cut)));
    expect(await treeHash(asking(ofLarger), 0, size, cut)).toEqual(naiveRoot(leavesOf(size)));
    if (cut > 0) expect(ofLarger.filter(([start]) => start < cut)).toEqual(ofSmaller);
  });
  await fc.assert(property);
});

test.each([
  ['tile/0/000.p/5', { level: 0, index: 0, width: 5 }],
  ['tile/2/x001/x234/067', { level: 2, index: 1_234_067, width: 256 }],
  ['tile/entries/x001/000.p/255', { level: 'entries', index: 1000, width: 255 }],
])('%s names a tile', (path, tile) => {
  expect([tilePath(tile), parseTilePath(path)]).toEqual([path, tile]);
});

test.each([
  'tile/0/0',
  'tile/0/x000/001',
  'tile/0/001/001',
  'tile/0/000.p/0',
  'tile/0/000.p/256',
  'tile/0/000.p/300',
  'tile/00/000',
])('%s names none', (path) => expect(parseTilePath(path)).toBeUndefined());

test('a bundle gives its leaves back', () => {
  const leaves = ['', 'я', 'x'.repeat(300)];
  expect(parseBundle(makeBundle(leaves))).toEqual(leaves);
});

test('a checkpoint opens with its own key, beside other signatures, and with no character changed', async () => {
  const [key, stranger] = ['1', '2'].map((digit) => new SigningKey(digit.repeat(64)));
  const checkpoint = { origin: 'example.org/log', size: 7, root: sha256() };
  const [note, strangers] = await Promise.all(
    [key, stranger].map((either) => signCheckpoint(checkpoint, either)),
  );
  const verifierKey = makeVerifierKey(checkpoint.origin, key.publicKey);
  expect(await openCheckpoint(note, verifierKey)).toEqual(checkpoint);
  expect(await openCheckpoint(strangers + note.split('\n\n')[1], verifierKey)).toEqual(checkpoint);
  expect(await openCheckpoint(strangers, verifierKey)).toBeUndefined();
  expect(await openCheckpoint(note, makeVerifierKey('example.org/other', key.publicKey))).toBeUndefined();
  for (let at = 0; at < note.length; at++) {
    const changed = note.slice(0, at) + (note[at] === '8' ? '4' : '8') + note.slice(at + 1);
    expect(await openCheckpoint(changed, verifierKey), changed).toBeUndefined();
  }
});
