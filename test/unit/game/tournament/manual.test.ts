// docs/tournaments.md, followed step by step with none of the product's code. Change it only after the page.
import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Disallowed } from '../../../../src/game/tournament/pending-events.js';
import { seededRandom } from '../../../support/simulation.js';
import { decide, drawn, open } from './simulation.js';

const H = (text) => createHash('sha256').update(`fairgammon/1:${text}`).digest('hex');
const sum = (numbers) => numbers.reduce((total, one) => total + one, 0);
const without = (list, one) => list.filter((other) => other !== one);
const upTo = (count) => [...Array(count).keys()];

function drawIn(events) {
  const at = events.findIndex(({ type }) => type === 'drawn');
  const closed = events.slice(0, at).filter(({ type }) => type === 'checked-in');
  const seed = H(`draw:${events[at].secret}:${closed.map((one) => `${one.entrant}=${one.randomness}`)}`);
  const lot = (entrant) => H(`lot:${seed}:${entrant}`);
  return closed.map(({ entrant }) => entrant).sort((one, other) => (lot(one) < lot(other) ? -1 : 1));
}

/** Every table so far. A slot is an entrant, null if it is empty, or undefined while it is not known. */
function tablesOf({ terms, order, results, withdrawn, swissRounds }) {
  const table = (bracket, round, index, [white, black]) => {
    const id = `${bracket}${round}-${index + 1}`;
    const result = results.get(id);
    const gone = withdrawn.find((entrant) => entrant === white || entrant === black);
    let winner;
    if (white === undefined || black === undefined) winner = undefined;
    else if (!white || !black) winner = white ?? black;
    else if (result?.white === white && result.black === black) winner = result.winner;
    else if (gone) winner = gone === white ? black : white;
    return { id, bracket, round, white, black, winner, loser: winner && (winner === white ? black : white) };
  };
  const knockout = (bracket, list, round = 1) => {
    if (list.length === 1) return [];
    const tables = upTo(list.length / 2).map((index) => table(bracket, round, index, list.slice(2 * index)));
    return [
      ...tables,
      ...knockout(
        bracket,
        tables.map(({ winner }) => winner),
        round + 1,
      ),
    ];
  };

  if (terms.format === 'swiss')
    return swissRounds.flatMap((pairs, r) => pairs.map((pair, t) => table('R', r + 1, t, pair)));
  if (terms.format === 'round-robin') {
    const m = order.length % 2 ? order.length : order.length - 1;
    const places = (r, t) => (t === 0 ? [r, m] : [(r + t) % m, (r - t + m) % m]);
    return upTo(m).flatMap((r) =>
      upTo((m + 1) / 2).map((t) =>
        table(
          'R',
          r + 1,
          t,
          places(r, t).map((place) => order[place] ?? null),
        ),
      ),
    );
  }
  let places = [0];
  while (places.length < order.length) places = places.flatMap((p, _, { length: k }) => [p, 2 * k - 1 - p]);
  const main = knockout(
    'R',
    places.map((place) => order[place] ?? null),
  );
  const sent = main.slice(0, places.length / 2).map(({ white, black, loser }) => {
    if (black) return loser;
    const next = main.find((one) => one.round === 2 && [one.white, one.black].includes(white));
    if (next === main.at(-1)) return null;
    return next.loser === undefined || next.loser === white ? next.loser : null;
  });
  return terms.consolation ? [...main, ...knockout('C', sent)] : main;
}

const own = (tables, entrant) => tables.filter(({ white, black }) => white === entrant || black === entrant);
const opponents = (tables, entrant) =>
  own(tables, entrant).flatMap(({ white, black }) => (white === entrant ? black : white) ?? []);
const beaten = (tables, entrant) =>
  opponents(
    tables.filter(({ winner }) => winner === entrant),
    entrant,
  );
const byes = (tables, entrant) => own(tables, entrant).length - opponents(tables, entrant).length;

function swissRound(story) {
  const tables = tablesOf(story);
  const points = (entrant) => beaten(tables, entrant).length + byes(tables, entrant);
  const ranked = story.order
    .filter((one) => !story.withdrawn.includes(one))
    .sort((a, b) => points(b) - points(a));
  const first = (options) => options.toSorted((a, b) => a.repeats - b.repeats)[0];
  const pairUp = ([top, ...rest]) => {
    if (!top) return { repeats: 0, pairs: [] };
    return first(
      rest.map((other) => {
        const { repeats, pairs } = pairUp(without(rest, other));
        return { repeats: repeats + opponents(tables, top).includes(other), pairs: [[top, other], ...pairs] };
      }),
    );
  };
  if (ranked.length % 2 === 0) return pairUp(ranked).pairs;
  const fewest = Math.min(...ranked.map((one) => byes(tables, one)));
  const candidates = ranked.filter((one) => byes(tables, one) === fewest).reverse();
  const { pairs, resting } = first(
    candidates.map((resting) => ({ resting, ...pairUp(without(ranked, resting)) })),
  );
  return [...pairs, [resting, null]];
}

function standingsOf(story) {
  const [tables, { format }] = [tablesOf(story), story.terms];
  const points = (entrant) =>
    beaten(tables, entrant).length + (format === 'swiss' ? byes(tables, entrant) : 0);
  const reached = (entrant, bracket) => {
    const last = own(tables, entrant).findLast((table) => table.bracket === bracket);
    return last ? last.round + (last.winner === entrant) : 0;
  };
  const marksOf = (entrant) => {
    if (format === 'knockout') return [reached(entrant, 'R'), reached(entrant, 'C')];
    const won = beaten(tables, entrant).map(points);
    const second =
      format === 'swiss'
        ? sum(opponents(tables, entrant).map(points))
        : won.filter((one) => one === points(entrant)).length;
    return [points(entrant), second, sum(won)];
  };
  const weight = (entrant) => marksOf(entrant).reduce((total, mark) => total * 1000 + mark);
  const rankOf = (entrant) => 1 + story.order.filter((other) => weight(other) > weight(entrant)).length;
  return story.order
    .map((entrant) => ({ place: rankOf(entrant), entrant, marks: marksOf(entrant) }))
    .sort((one, other) => one.place - other.place);
}

/** Reads the events, holds each pairing to the page, and gives the standings. */
function recompute(terms, events) {
  const story = { terms, order: drawIn(events), results: new Map(), withdrawn: [], swissRounds: [] };
  const calls = new Map();
  for (const event of events) {
    const { type, fixture, white, black, winner } = event;
    if (type === 'left' || type === 'removed') story.withdrawn.push(event.entrant);
    if (type === 'round-paired') {
      expect(event.pairs).toEqual(swissRound(story));
      story.swissRounds.push(event.pairs);
    }
    if (type === 'called') {
      expect(tablesOf(story).find(({ id }) => id === fixture)).toMatchObject({ white, black });
      calls.set(fixture, { white, black });
    }
    if (type === 'replayed') story.results.delete(fixture);
    if (
      type === 'overruled' ||
      (type === 'decided' && !['aborted', 'expired', 'cancelled'].includes(event.how))
    )
      story.results.set(fixture, { ...calls.get(fixture), winner });
    for (const table of tablesOf(story)) {
      const result = story.results.get(table.id);
      if (result?.white !== table.white || result?.black !== table.black) story.results.delete(table.id);
    }
  }
  return standingsOf(story);
}

/** An evening with no-shows, withdrawals, replays and results set by the organiser. */
function eveningOf(players, terms, seed) {
  const [draft, random] = [drawn(players, terms), seededRandom(seed)];
  const pick = (list) => list[Math.floor(random() * list.length)];
  for (let calls = open(draft.state); calls.length > 0; calls = open(draft.state)) {
    const call = pick(calls);
    const leaver = pick([call.white, call.black]);
    if (random() < 0.08 && !draft.state.entrants[leaver - 1].isOut)
      draft.add({ type: 'left', entrant: leaver });
    decide(draft, call, random() < 0.1 ? null : pick([call.white, call.black]));
    if (random() < 0.85) continue;
    const { fixture, white, black } = pick([...draft.state.calls.values()]).called;
    try {
      draft.add({
        ...pick([{ type: 'replayed' }, { type: 'overruled', winner: pick([white, black, null]) }]),
        fixture,
        reason: 'x',
      });
    } catch (error) {
      if (!(error instanceof Disallowed)) throw error;
    }
    draft.advance(() => 'p');
  }
  return draft;
}

test.each(['knockout', 'round-robin', 'swiss'])(
  'the manual gives every pairing and the standings of a %s',
  (format) => {
    const terms = fc.record({
      format: fc.constant(format),
      consolation: fc.boolean(),
      rounds: fc.constantFrom(null, 7),
    });
    fc.assert(
      fc.property(
        fc.integer({ min: 3, max: format === 'knockout' ? 20 : 8 }),
        terms,
        fc.nat(),
        (players, chosen, seed) => {
          const { events } = eveningOf(players, chosen, seed);
          expect(events.at(-1).standings).toMatchObject(recompute(chosen, events));
        },
      ),
      { numRuns: 40 },
    );
  },
);
