import { bytesToHex } from '@noble/hashes/utils.js';
import { makeVerifierKey, signCheckpoint } from '../../game/record/public-log/checkpoint.js';
import type { Inclusion } from '../../game/record/public-log/inclusion.js';
import { inclusionProof, type Subtrees, treeHash } from '../../game/record/public-log/merkle.js';
import { subtreesIn, TILE_WIDTH, type Tile, tileAt } from '../../game/record/public-log/tiles.js';
import type { PrismaClient } from '../db/generated/client.js';
import type { Follower } from '../node/followers.js';
import { ENDINGS, type Ending } from '../play/index.js';
import type { Services } from '../services.js';
import { type Identity, loadIdentity } from './identity.js';
import { appendLeaves, readTile, treeSize } from './tree.js';

/** The log's one writer. An invitation that nobody accepted has no result to enter. */
export function sequencer({ news }: Services): Follower<Ending> {
  return {
    feed: ENDINGS,
    name: 'public-log',
    batchSize: TILE_WIDTH,
    prepare: async (endings) => async (transaction) => {
      const played = endings.filter(({ kind }) => kind === 'played');
      if (played.length === 0) return;
      news.publish(['log'], transaction);
      await appendLeaves(transaction, await treeSize(transaction), played);
    },
  };
}

/** Signs only what it reads from committed rows, so all nodes sign the same tree for one size. */
export class PublicLog {
  readonly verifierKey: string;
  /** The origin without its host: where tools for tiled logs look for it. */
  readonly path: string;
  readonly #prisma: PrismaClient;
  readonly #identity: Identity;
  #signed: { readonly size: number; readonly note: string } | undefined;

  static async open(services: Services): Promise<PublicLog> {
    return new PublicLog(services.database.prisma, await loadIdentity(services));
  }

  private constructor(prisma: PrismaClient, identity: Identity) {
    this.#prisma = prisma;
    this.#identity = identity;
    this.path = identity.origin.slice(identity.origin.indexOf('/'));
    this.verifierKey = makeVerifierKey(identity.origin, identity.key.publicKey);
  }

  async checkpoint(): Promise<string> {
    const size = await this.#size();
    return this.#sign(size, this.#subtrees(size));
  }

  /** Undefined if the tree has not grown so far. */
  async tile(tile: Tile): Promise<Uint8Array | undefined> {
    const { width } = tileAt(tile.level, tile.index, await this.#size());
    return tile.width <= width ? readTile(this.#prisma, tile) : undefined;
  }

  async inclusionOf(match: number): Promise<Inclusion | undefined> {
    const leaf = await this.#prisma.logLeaf.findUnique({ where: { match } });
    if (!leaf) return undefined;
    const place = { index: leaf.index, size: await this.#size() };
    const subtrees = this.#subtrees(place.size);
    return {
      index: place.index,
      proof: (await inclusionProof(subtrees, place)).map((hash) => bytesToHex(hash)),
      checkpoint: await this.#sign(place.size, subtrees),
      key: this.verifierKey,
    };
  }

  #size(): Promise<number> {
    return treeSize(this.#prisma);
  }

  #subtrees(size: number): Subtrees {
    return subtreesIn(size, (tile) => readTile(this.#prisma, tile));
  }

  async #sign(size: number, subtrees: Subtrees): Promise<string> {
    if (this.#signed?.size === size) return this.#signed.note;
    const { origin, key } = this.#identity;
    const note = await signCheckpoint({ origin, size, root: await treeHash(subtrees, 0, size) }, key);
    this.#signed = { size, note };
    return note;
  }
}
