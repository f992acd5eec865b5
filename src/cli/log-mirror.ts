// A copy of a site's log, kept outside it.
import { equalBytes } from '@noble/curves/utils.js';
import { type Checkpoint, openCheckpoint } from '../game/record/public-log/checkpoint.js';
import { parseLeaf, type SignedCheckpoint } from '../game/record/public-log/inclusion.js';
import { leafHash, rootOf } from '../game/record/public-log/merkle.js';
import { parseBundle, TILE_WIDTH, tileAt, tilePath } from '../game/record/public-log/tiles.js';
import { OperatorError } from '../platform/operator-error.js';
import { getLogCheckpoint, getLogTile } from '../sdk/api.js';
import { RETRY_PATIENTLY } from '../sdk/http.js';

export interface Mirror extends SignedCheckpoint {
  readonly leaves: readonly string[];
}

/** Something that the log has signed and an honest one never does. */
export interface Misdeed {
  readonly misdeed: string;
  readonly checkpoints: readonly string[];
}

export function isTreeOf({ size, root }: Checkpoint, leaves: readonly string[]): boolean {
  return leaves.length >= size && equalBytes(rootOf(leaves.slice(0, size).map(leafHash)), root);
}

/** The known leaves, and after them the site's. */
async function download(server: string, known: readonly string[], size: number): Promise<string[]> {
  const leaves = [...known];
  while (leaves.length < size) {
    const tile = tileAt('entries', Math.floor(leaves.length / TILE_WIDTH), size);
    const bundle = parseBundle(await getLogTile(server, tile, RETRY_PATIENTLY));
    if (bundle.length !== tile.width) throw new OperatorError(`The site's ${tilePath(tile)} is damaged.`);
    leaves.push(...bundle.slice(leaves.length % TILE_WIDTH));
  }
  return leaves;
}

function badEntry(leaves: readonly string[]): string | undefined {
  const places = new Map<number, number>();
  for (const [index, text] of leaves.entries()) {
    const match = parseLeaf(text)?.match;
    if (match === undefined) return `Entry ${index} is not the result of a match.`;
    if (places.has(match))
      return `Match ${match} is in the log twice, as entries ${places.get(match)} and ${index}.`;
    places.set(match, index);
  }
  return undefined;
}

/** Brings a mirror up to date, or makes the first. Throws where the site's answers prove nothing either way. */
export async function follow(server: string, mirror: Mirror | undefined): Promise<Mirror | Misdeed> {
  const { key, checkpoint } = await getLogCheckpoint(server);
  if (mirror && key !== mirror.key) {
    throw new OperatorError(
      `The site has begun another log, as it does when restored from a backup: its key was ${mirror.key} and is ${key}. ` +
        'Keep the state file as evidence of the old log, and follow the new one with another.',
    );
  }
  const latest = await openCheckpoint(checkpoint, key);
  if (!latest) throw new OperatorError("The site's checkpoint is damaged, or not signed with the log's key.");

  const known = mirror?.leaves ?? [];
  const leaves = await download(server, known, latest.size);
  const checkpoints = [...(mirror ? [mirror.checkpoint] : []), checkpoint];
  if (isTreeOf(latest, leaves)) {
    // A node that lags shows a part of what is known.
    if (mirror && latest.size <= known.length) return mirror;
    const misdeed = badEntry(leaves);
    return misdeed ? { misdeed, checkpoints: [checkpoint] } : { key, checkpoint, leaves };
  }
  const disagree = 'These two checkpoints disagree';
  if (latest.size <= known.length) return { misdeed: `${disagree}: the log was rewritten.`, checkpoints };
  const theirs = known.length > 0 ? await download(server, [], latest.size) : leaves;
  if (!isTreeOf(latest, theirs))
    throw new OperatorError("The site's entries are not those that its checkpoint signs.");
  const index = known.findIndex((leaf, at) => leaf !== theirs[at]);
  return {
    misdeed: `${disagree}: entry ${index} was ${known[index]} and is now ${theirs[index]}.`,
    checkpoints,
  };
}
