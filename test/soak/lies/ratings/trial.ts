import { isDeepStrictEqual } from 'node:util';
import { checkRatings } from '../../../../src/cli/ratings-check/check.js';
import { membersIn } from '../../../../src/game/rating/table.js';
import { OperatorError } from '../../../../src/platform/operator-error.js';
import { FairgammonError } from '../../../../src/sdk/error.js';
import { InputError } from '../../../../src/verify/index.js';
import { Chance } from '../site/chance.js';
import { Forger, leafOf } from '../site/forger.js';
import { bytesOf, tell } from '../site/site.js';
import { EDITS, LIES } from './lies.js';
import { playSeason } from './season.js';
import { serve, tablesOf } from './stand-in.js';

const results = ({ entries }) => entries.filter(({ type }) => type === 'result');

function storyOf(truth, member) {
  const story = { ...structuredClone(truth), member, tableEdits: [], lawful: Object.values(truth.records) };
  story.isLawful = (record) => story.lawful.some(({ events }) => isDeepStrictEqual(events, record?.events));
  story.shown = () => story.entries.length;
  story.tables = (request) => tablesOf(story.entries.slice(0, story.shown(request)), member);
  return story;
}

/** The command's exit status, with what it found. */
async function check(story, season, forger, { receipts, mirror }) {
  const site = await serve(story, season.keys, forger);
  const files = receipts.map((receipt, index) => ({
    name: `receipt-${index}.json`,
    bytes: bytesOf(receipt),
  }));
  try {
    const found = await checkRatings(site.url, { receipts: files, mirror, patienceMs: 0 });
    return { status: 'difference' in found ? 1 : 0, found };
  } catch (error) {
    if ([OperatorError, InputError, FairgammonError].some((type) => error instanceof type))
      return { status: 2, found: error.message };
    throw error;
  } finally {
    site.close();
  }
}

/** Why this story must not pass, judged by comparing it with the true one. */
function falsehoodIn(story, truth, { receipts, mirror }, found) {
  const entries = story.entries.slice(0, found.results + found.corrections.length);
  const counted = results({ entries });
  const isBacked = ({ match, index, ending }) =>
    story.isLawful(story.records[match]) &&
    isDeepStrictEqual(ending, story.records[match].events.at(-1)) &&
    story.leaves[index] === leafOf(story.records[match]);
  if (entries.length < story.entries.length) return 'not every entry was read';
  if (!counted.every(isBacked)) return 'a result has no lawful match in the log';
  if (counted.some(({ index }, at) => index <= counted[at - 1]?.index)) return 'a result is out of order';
  const own = (of) =>
    results(of)
      .filter((entry) => membersIn(entry).includes(story.member))
      .map(({ ending }) => ending);
  if (receipts.length > 0 && !isDeepStrictEqual(own(story), own(truth)))
    return "the player's own results are false";
  if (mirror && !isDeepStrictEqual(story.leaves.slice(0, truth.leaves.length), truth.leaves))
    return 'the log was remade';

  const [shown, due] = [story.tables(), tablesOf(entries, story.member)];
  const isListed = (row) => !found.unlisted.some((other) => isDeepStrictEqual(row, other));
  const digits = (rows) => rows.map(({ history: _history, more: _more, ...row }) => row);
  const graphs = (rows) =>
    new Set(rows.map((row) => ({ ...row, history: row.history.map(({ more: _more, ...point }) => point) })));
  for (const [variant, rows] of Object.entries(due.table)) {
    if (
      !isDeepStrictEqual(
        new Set(digits(shown.table[variant]).map((row) => JSON.stringify(row))),
        new Set(rows.map((row) => JSON.stringify(row))),
      )
    )
      return 'a table is false';
    if (!isDeepStrictEqual(digits(shown.leaders[variant]), due.leaders[variant].filter(isListed)))
      return 'a leaderboard is false';
  }
  return receipts.length > 0 && !isDeepStrictEqual(graphs(shown.profile), graphs(due.profile))
    ? 'the profile is false'
    : undefined;
}

export const ACTORS = {
  'a lying site': LIES,
  'a busy site': { 'rates matches meanwhile': undefined },
  'a spiteful user': EDITS,
};

/** Plays honest rated matches, and gives what tries one seed on them. `wrong` says how an exit status was wrong. */
export async function prepare(site) {
  const [season, { forger }] = [await playSeason(site), site];
  const mirror = await forger.checkpoint(season.story.leaves);

  async function tryLiar(chance, story, kept, kind) {
    const told = await tell(LIES, chance.some(Object.keys(LIES), kind), chance, story, forger);
    // Entries that give no table are told with the true one.
    const tables = await Promise.resolve()
      .then(() => tablesOf(story.entries, story.member))
      .catch(() => tablesOf(season.story.entries, story.member));
    story.tables = () => tables;
    for (const edit of story.tableEdits) edit(tables);
    const given = {
      receipts: chance.is(0.7) ? kept.receipts : [],
      mirror: chance.is(0.5) ? mirror : undefined,
    };
    const { status, found } = await check(story, season, forger, given);
    if (status > 0) return { told, outcome: `exit ${status}` };
    return {
      told,
      outcome: "exit 0, with nothing false that the user's files could show",
      wrong: falsehoodIn(story, season.story, given, found),
    };
  }

  async function tryBusy(chance, story) {
    const [first, pace] = [chance.below(story.entries.length), 1 + chance.below(5)];
    story.shown = ({ entries, tables }) => first + Math.floor((entries + tables) / pace);
    const { status, found } = await check(story, season, forger, { receipts: [], mirror });
    return {
      told: ['rates matches meanwhile'],
      outcome: `exit ${status}`,
      wrong: status > 0 ? JSON.stringify(found) : undefined,
    };
  }

  async function tryUser(chance, story, kept, kind) {
    const told = await tell(EDITS, chance.some(Object.keys(EDITS), kind), chance, kept, Forger.stranger());
    const { status, found } = await check(story, season, forger, kept);
    return { told, outcome: `exit ${status}`, wrong: status === 1 ? found.difference : undefined };
  }

  const trials = { 'a lying site': tryLiar, 'a busy site': tryBusy, 'a spiteful user': tryUser };
  return async (seed, chosen?, kind?) => {
    const chance = new Chance(seed);
    const actor =
      chosen ?? chance.of([...Array(6).fill('a lying site'), 'a spiteful user', ...Object.keys(ACTORS)]);
    const { member, receipts } = chance.of(season.players);
    return {
      actor,
      ...(await trials[actor](
        chance,
        storyOf(season.story, member),
        structuredClone({ receipts, mirror }),
        kind,
      )),
    };
  };
}
