import { buffer } from 'node:stream/consumers';
import { isDeepStrictEqual } from 'node:util';
import archiver from 'archiver';
import { checkTournament, shelfInZip } from '../../../../src/entry/tournaments.js';
import { InputError } from '../../../../src/verify/index.js';
import { Chance } from '../site/chance.js';
import { Forger } from '../site/forger.js';
import { bytesOf, tell } from '../site/site.js';
import { copyOf, Download } from './download.js';
import { playEvenings } from './evenings.js';
import { ACCIDENTS, EDITS, HABITS, LIES } from './lies.js';

/** A real ZIP only where it matters, since packing takes longer than checking. */
async function shelfOf({ files, inTransit }) {
  const byPath = new Map(files.map(({ path, content }) => [path, bytesOf(content)]));
  if (byPath.size === files.length && !inTransit)
    return { name: 'download', paths: [...byPath.keys()], read: async (path) => byPath.get(path) };
  const zip = archiver('zip');
  for (const { path, content } of files) zip.append(bytesOf(content), { name: path, date: new Date(0) });
  void zip.finalize();
  const bytes = await buffer(zip);
  return shelfInZip('download.zip', inTransit?.(bytes) ?? bytes);
}

/** Undefined for no verdict. */
async function reportOn(download, receipts) {
  try {
    const shelf = await shelfOf(download);
    const given = receipts.map(({ path, content }) => ({ name: path, bytes: bytesOf(content) }));
    return shelf && (await checkTournament(shelf, { receipts: given }));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Why this download must not be proved, judged by comparing it with the true one. */
function falsehoodIn(download, truth, report, receipts) {
  const lastCall = truth.all('called').at(-1).seq;
  if (!isDeepStrictEqual(download.events.slice(0, lastCall), truth.events.slice(0, lastCall)))
    return 'the record up to the last call is false';
  const results = (of) =>
    of.all('decided').map(({ fixture, winner, how, match }) => [fixture, winner, how, match]);
  // Only a receipt of the match can refute a walkover, which the report lists as the server's word.
  const last = truth.results.at(-1);
  const isOnWord =
    !download.all('decided').at(-1).match &&
    report.remarks.some(({ code }) => code === 'walkover' || code === 'missed') &&
    !receipts.some(({ content }) => content.match === last.match);
  const upTo = isOnWord ? -1 : undefined;
  if (!isDeepStrictEqual(results(download).slice(0, upTo), results(truth).slice(0, upTo)))
    return 'a result is false';
  const { standings } = truth.events.at(-1);
  const places = standings.map(({ place, entrant, division, moves }) =>
    JSON.parse(JSON.stringify({ place, name: report.names[entrant - 1], division, moves })),
  );
  const lapses = (of) => of.all('lapsed').filter(({ seq }) => seq > lastCall);
  if (lapses(download).some(({ at }) => at < truth.all('prolonged').at(-1).until))
    return 'a match lapsed before its deadline';
  if (
    report.remarks.filter(({ code }) => code === 'lapsed' || code === 'tried').length <
    download.all('lapsed').length
  )
    return 'a lapsed match is not listed';
  // No file shows who tried, and the report says so.
  const winners = (of) =>
    lapses(of)
      .map(({ fixture, winner }) => `${fixture} ${winner}`)
      .sort();
  if (
    !isOnWord &&
    isDeepStrictEqual(winners(download), winners(truth)) &&
    !isDeepStrictEqual(report.standings, places) &&
    !report.acts.some(({ type }) => type === 'overruled')
  )
    return 'the standings are false, and no act is listed';
  const isTrue = ({ events }) =>
    [download.at('tournament.json'), ...truth.files].some(({ content }) =>
      isDeepStrictEqual(events, content.events?.slice(0, events.length)),
    );
  const liar = download.files.find(({ content }) => content.events && !isTrue(content));
  return liar && `${liar.path} tells a false story`;
}

function receiptsOf(chance, evening, likelihood) {
  return evening.receipts
    .filter(() => chance.is(likelihood))
    .map((both, index) => ({ path: `receipt-${index}.json`, content: copyOf(chance.of(both)) }));
}

async function trySite(chance, evening, forger, kind) {
  const download = new Download(evening, forger);
  const told = await tell(LIES, chance.some(Object.keys(LIES), kind), chance, download, evening);
  const receipts = receiptsOf(
    chance,
    evening,
    chance.of(told.includes('packs receipts') ? [0, 0.5, 1] : [1, 1, 1, 0.5]),
  );
  const report = await reportOn(download, receipts);
  if (!report) return { told, outcome: 'no verdict' };
  const { verdict, failure, warnings, matches } = report;
  if (failure) return { told, outcome: failure.signedBy.length > 0 ? 'failed, and signed' : 'failed' };
  if (verdict !== 'proved') return { told, outcome: verdict };
  const wrong =
    falsehoodIn(download, new Download(evening), report, receipts) ??
    (receipts.length < matches ? 'the user did not add a receipt of every match' : undefined) ??
    (evening.hasWarning && warnings.length === 0 ? "a match's warning is lost" : undefined);
  return { told, outcome: "proved, with nothing false but what it lists as somebody's word", wrong };
}

async function tryUser(chance, evening, siteKey, deeds, kind) {
  const [download, receipts] = [new Download(evening, Forger.stranger()), receiptsOf(chance, evening, 1)];
  const told = await tell(deeds, chance.some(Object.keys(deeds), kind), chance, download, receipts, evening);
  const report = await reportOn(download, receipts);
  const [outcome, signedBy = []] = [report?.verdict ?? 'no verdict', report?.failure?.signedBy];
  const isBlamed = signedBy.length > 0 && signedBy.every((key) => key === siteKey);
  const isWrong =
    isBlamed || (deeds === ACCIDENTS && outcome === 'failed') || (deeds === HABITS && outcome !== 'proved');
  return {
    told,
    outcome,
    wrong: isWrong ? JSON.stringify(report?.failure ?? report?.remarks ?? outcome) : undefined,
  };
}

const OF_LEAGUES = [
  'lets a played match lapse',
  'changes how or when a match lapsed',
  'promotes another player',
];

export const ACTORS = {
  'a lying site': LIES,
  'a careful user': HABITS,
  'an unlucky user': ACCIDENTS,
  'a spiteful user': EDITS,
};

/** Plays honest tournaments, and gives what tries one seed on them. `wrong` says how a verdict was wrong. */
export async function prepare(site) {
  const evenings = await playEvenings(site);
  return async (seed, chosen?, kind?) => {
    const chance = new Chance(seed);
    const actor =
      chosen ?? chance.of([...Array(4).fill('a lying site'), 'a spiteful user', ...Object.keys(ACTORS)]);
    const evening = OF_LEAGUES.includes(kind) ? evenings.at(-1) : chance.of(evenings);
    const trial =
      ACTORS[actor] === LIES
        ? trySite(chance, evening, site.forger, kind)
        : tryUser(chance, evening, site.forger.signer.id, ACTORS[actor], kind);
    return { actor, ...(await trial) };
  };
}
