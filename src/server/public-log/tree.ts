// The log's leaves and tiles in the database.

import { concatBytes } from '@noble/hashes/utils.js';
import { type Leaf, makeLeaf } from '../../game/record/public-log/inclusion.js';
import { type Hash, leafHash, rootOf } from '../../game/record/public-log/merkle.js';
import {
  HASH_BYTES,
  hashesIn,
  makeBundle,
  TILE_WIDTH,
  type Tile,
  tilePath,
} from '../../game/record/public-log/tiles.js';
import type { Transaction } from '../db/transaction.js';

type Tables = Pick<Transaction, 'logLeaf' | 'logTile'>;

function damaged(tile: Tile): Error {
  return new Error(`Rows of the public log are missing from the database: ${tilePath(tile)}.`);
}

/** The longer of the leaves and their hashes, so that the loss of either shows as damage and not as a smaller log. */
export async function treeSize(transaction: Transaction): Promise<number> {
  const [{ size }] = await transaction.$queryRaw<[{ size: number }]>`SELECT greatest(0,
    (SELECT max(index) + 1 FROM log_leaves),
    (SELECT index * ${TILE_WIDTH}::int + length(hashes) / ${HASH_BYTES}::int FROM log_tiles
      WHERE level = 0 ORDER BY index DESC LIMIT 1)) AS size`;
  return size;
}

/** Ask only for a tile that the tree has. */
export async function readTile({ logLeaf, logTile }: Tables, tile: Tile): Promise<Uint8Array> {
  const { level, index, width } = tile;
  if (level === 'entries') {
    const first = index * TILE_WIDTH;
    const leaves = await logLeaf.findMany({
      where: { index: { gte: first, lt: first + width } },
      orderBy: { index: 'asc' },
    });
    if (leaves.length < width) throw damaged(tile);
    return makeBundle(leaves.map(makeLeaf));
  }
  const row = await logTile.findUnique({ where: { level_index: { level, index } } });
  if (!row || row.hashes.length < width * HASH_BYTES) throw damaged(tile);
  return row.hashes.subarray(0, width * HASH_BYTES);
}

/** Adds hashes to a level that has `count`, and those of the tiles that they fill to the level above. */
async function extend(tables: Tables, level: number, count: number, added: readonly Hash[]): Promise<void> {
  if (added.length === 0) return;
  const last = { level, index: Math.floor(count / TILE_WIDTH), width: count % TILE_WIDTH };
  const waiting = [...(last.width > 0 ? hashesIn(await readTile(tables, last)) : []), ...added];
  const filled: Hash[] = [];
  for (let index = last.index; waiting.length > 0; index++) {
    const tile = waiting.splice(0, TILE_WIDTH);
    const hashes = concatBytes(...tile);
    await tables.logTile.upsert({
      where: { level_index: { level, index } },
      create: { level, index, hashes },
      update: { hashes },
    });
    if (tile.length === TILE_WIDTH) filled.push(rootOf(tile));
  }
  await extend(tables, level + 1, last.index, filled);
}

export async function appendLeaves(tables: Tables, size: number, leaves: readonly Leaf[]): Promise<void> {
  const data = leaves.map(({ match, seq, hash }, at) => ({ index: size + at, match, seq, hash }));
  await tables.logLeaf.createMany({ data });
  await extend(tables, 0, size, leaves.map(makeLeaf).map(leafHash));
}
