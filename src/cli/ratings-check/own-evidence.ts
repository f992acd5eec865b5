// What the user has kept from before: receipts, and a mirror of the public log. A fault in these accuses nobody.

import { type Checkpoint, openCheckpoint } from '../../game/record/public-log/checkpoint.js';
import type { SignedCheckpoint } from '../../game/record/public-log/inclusion.js';
import type { Receipt } from '../../game/record/receipt.js';
import { OperatorError } from '../../platform/operator-error.js';
import { getPublicKeys } from '../../sdk/api.js';
import type { InputFile, Report } from '../../verify/index.js';
import { sortEvidence } from '../../verify/input/evidence.js';
import { Unpacker } from '../../verify/input/unpack.js';
import { verifyMatch } from '../../verify/verify.js';
import { isTreeOf } from '../log-mirror.js';
import { entryFor, verifyServed } from './results.js';
import { Difference, type Site } from './site.js';

/** What a receipt may lack when its device left early or came late. None of it bears on the result. */
const HARMLESS: readonly string[] = ['throws', 'receipt-end', 'own-secret', 'receipt'];

/** A rated match of which the user has a receipt. */
export interface OwnMatch {
  readonly id: string;
  readonly files: readonly string[];
  readonly members: readonly number[];
  /** The hash of its last event, if that changes ratings. */
  readonly ending: string | undefined;
}

interface Kept {
  readonly file: InputFile;
  readonly receipt: Receipt;
}

async function byMatch(
  given: readonly InputFile[],
): Promise<{ matches: Map<string, Kept[]>; others: string[] }> {
  const [matches, others, unpacker] = [new Map<string, Kept[]>(), [] as string[], new Unpacker(given)];
  for (const packed of given) {
    for (const file of await unpacker.contentsOf(packed)) {
      const receipt = (await sortEvidence({ files: [file] })).eventFiles[0]?.receipt;
      if (receipt) matches.set(receipt.match, [...(matches.get(receipt.match) ?? []), { file, receipt }]);
      else others.push(file.name);
    }
  }
  if (given.length > 0 && matches.size === 0) throw new OperatorError('None of the files is a receipt.');
  return { matches, others };
}

function requireSound({ failure }: Report, named: string): void {
  if (!failure) return;
  if (failure.signed) throw new Difference(`The site has signed what contradicts ${named}: ${failure.text}`);
  throw new OperatorError(
    `${named} fails its check, though no signature shows who is at fault: ${failure.text}`,
  );
}

async function checkReceipts(
  site: Site,
  siteKeys: readonly string[],
  id: string,
  kept: readonly Kept[],
): Promise<OwnMatch | undefined> {
  const files = kept.map(({ file }) => file);
  const named = files.map(({ name }) => name).join(' and ');
  const alone = await verifyMatch({ files });
  if (alone.history?.state.rated === false && !alone.report.failure) return undefined;

  const served = await site.filesOf(id);
  const record = Array.isArray(served) ? await verifyServed(`The match of ${named}`, served) : undefined;
  const pinnedKeys = [...siteKeys, ...(record?.report.keys ?? []).map((key) => key.id)];
  const { keys } = alone.report;
  if (keys.length === 0 || !keys.every((key) => pinnedKeys.includes(key.id)))
    throw new OperatorError(`${named} is not signed with a key of this site.`);
  requireSound(alone.report, named);
  if (alone.history?.state.terms.id !== id)
    throw new OperatorError(`${named} is damaged: it names two matches.`);
  if (served === 'not-found') throw new Difference(`The site no longer has the rated match of ${named}.`);
  if (served === 'match-running')
    throw new OperatorError(`The site says that the match of ${named} is still running.`);
  if (record?.history.state.terms.id !== id)
    throw new Difference(`The site gives another match for that of ${named}.`);

  const { report } = await verifyMatch({ files: [...served, ...files], pinnedKeys });
  requireSound(report, named);
  const gap = report.missing.find(({ code }) => !HARMLESS.includes(code));
  if (gap) throw new OperatorError(`${named} does not confirm its match: ${gap.text}`);
  const { history } = record;
  return {
    id,
    files: files.map(({ name }) => name),
    members: kept.flatMap(({ receipt: { seat } }) => (seat && history.state.members[seat]) ?? []),
    ending: entryFor(history, 0)?.ending.hash,
  };
}

/** Whether the site's log still begins with the tree of an earlier checkpoint. */
async function isStillIn(site: Site, checkpoint: Checkpoint): Promise<boolean> {
  return isTreeOf(checkpoint, (await site.log(checkpoint.size)).leaves);
}

export async function checkMirror(
  site: Site,
  { key, checkpoint }: SignedCheckpoint,
  named: string,
): Promise<void> {
  const earlier = await openCheckpoint(checkpoint, key);
  if (!earlier) throw new OperatorError(`The checkpoint in ${named} is damaged.`);
  if (await isStillIn(site, earlier)) return;
  if ((await site.log(0)).key === key)
    throw new Difference(
      `The public log was remade: it no longer has the ${earlier.size} entries of ${named}.`,
    );
  throw new OperatorError(
    `The site's log has another key and other entries than ${named}. It was remade or restored from a backup, or is of another site.`,
  );
}

/** Holds each receipt's match to the site's record of it, and its checkpoint to the site's log. */
export async function checkOwnMatches(
  site: Site,
  given: readonly InputFile[],
): Promise<{ own: OwnMatch[]; unused: string[] }> {
  const { matches, others: unused } = await byMatch(given);
  const siteKeys = matches.size > 0 ? (await getPublicKeys(site.url)).keys.map(({ id }) => id) : [];
  const own: OwnMatch[] = [];
  for (const [id, kept] of matches) {
    const match = await checkReceipts(site, siteKeys, id, kept);
    if (match) own.push(match);
    else unused.push(...kept.map(({ file }) => file.name));
    for (const {
      file,
      receipt: { inclusion },
    } of kept)
      if (match && inclusion) await checkMirror(site, inclusion, file.name);
  }
  return { own, unused };
}
