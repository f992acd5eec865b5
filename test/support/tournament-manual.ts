// docs/tournaments.md and docs/leagues.md, followed step by step with none of the product's code.
// Change it only after the pages.
import { createHash } from 'node:crypto';
import { expect } from 'vitest';

const H = (text) => createHash('sha256').update(`fairgammon/1:${text}`).digest('hex');
const sum = (numbers) => numbers.reduce((total, one) => total + one, 0);
const without = (list, one) => list.filter((other) => other !== one);
const upTo = (count) => [...Array(count).keys()];
const isWithdrawal = ({ type }) => type === 'left' || type === 'removed';

function drawIn(terms, events) {
  const at = events.findIndex(({ type }) => type === 'drawn');
  const before = events.slice(0, at);
  const latest = (type, entrant?) => before.findLast((one) => one.type === type && one.entrant === entrant);
  const closed = before
    .filter(
      ({ type, entrant }) =>
        type === 'entered' && !before.some((one) => isWithdrawal(one) && one.entrant === entrant),
    )
    .map((entry) => ({ ...entry, randomness: latest('checked-in', entry.entrant)?.randomness ?? '' }))
    .filter(({ randomness }) => randomness || terms.league)
    .sort((one, other) => one.entrant - other.entrant);
  const players = closed.map(({ entrant }) => entrant);
  const seeds =
    latest('seeded')?.order.filter((one) => players.includes(one)) ??
    closed
      .filter(({ rating }) => rating !== undefined)
      .sort((one, other) => other.rating - one.rating)
      .slice(0, terms.seedsByRating ?? 0)
      .map(({ entrant }) => entrant);
  const list = closed.map((one) => `${one.entrant}=${one.randomness}`);
  const seed = H(`draw:${events[at].secret}:${list}${seeds.length > 0 ? `:${seeds}` : ''}`);
  const lot = (entrant) => H(`lot:${seed}:${entrant}`);
  const rest = players.filter((one) => !seeds.includes(one)).sort((a, b) => (lot(a) < lot(b) ? -1 : 1));
  return { order: [...seeds, ...rest], isSeeded: seeds.length > 0, isOld: !events[at].version };
}

function divisionsOf({ terms: { league }, order }) {
  if (!league) return [order];
  const [count, left] = [Math.min(league.divisions, Math.floor(order.length / 2)), [...order]];
  return upTo(count)
    .map((index) => {
      const size = league.sizes?.[index] ?? Math.ceil(left.length / (count - index));
      return left.splice(0, index === count - 1 || left.length - size < 2 ? left.length : size);
    })
    .filter(({ length }) => length > 0);
}

/** Every table so far. A slot is an entrant, null if it is empty, or undefined while it is not known. */
function tablesOf(story) {
  const { terms, order, results, withdrawn, swissRounds, isOld } = story;
  const table = (bracket, round, index, [white, black]) => {
    const id = `${bracket}${round}-${index + 1}`;
    const stored = results.get(id);
    const result = stored?.white === white && stored?.black === black ? stored : undefined;
    const gone = withdrawn.find((entrant) => entrant === white || entrant === black);
    let winner;
    if (white === undefined || black === undefined) winner = undefined;
    else if (!white || !black) winner = white ?? black;
    else if (result) winner = result.winner;
    else if (gone) winner = gone === white ? black : white;
    const played = isOld ? !!white && !!black : !!winner && !!result?.played;
    const loser = winner && (winner === white ? black : white);
    return { id, bracket, round, white, black, winner, loser, played, lapsed: result?.lapsed };
  };
  const knockout = (bracket, list, round = 1) => {
    if (list.length === 1) return [];
    const tables = upTo(list.length / 2).map((index) => table(bracket, round, index, list.slice(2 * index)));
    const winners = tables.map(({ winner }) => winner);
    return [...tables, ...knockout(bracket, winners, round + 1)];
  };

  if (terms.format === 'swiss')
    return swissRounds.flatMap((pairs, r) => pairs.map((pair, t) => table('R', r + 1, t, pair)));
  if (terms.format !== 'knockout') {
    let above = 0;
    return divisionsOf(story).flatMap((players) => {
      const [m, first] = [players.length % 2 ? players.length : players.length - 1, above];
      const pair = (r, t) =>
        (t === 0 ? [r, m] : [(r + t) % m, (r - t + m) % m]).map((p) => players[p] ?? null);
      above += (m + 1) / 2;
      return upTo(m).flatMap((r) => upTo((m + 1) / 2).map((t) => table('R', r + 1, first + t, pair(r, t))));
    });
  }
  let places = [0];
  while (places.length < order.length) places = places.flatMap((p, _, { length: k }) => [p, 2 * k - 1 - p]);
  const slots = places.map((place) => order[place] ?? null);
  const main = knockout('R', slots);
  const sent = slots.slice(0, slots.length / 2).map((_, index) => {
    const { winner, loser, played } = main[index];
    if (played || !winner) return loser;
    const next = main.find((one) => one.round === 2 && [one.white, one.black].includes(winner));
    if (next === main.at(-1)) return null;
    if (next.winner === undefined) return undefined;
    return next.played && next.loser === winner ? winner : null;
  });
  return terms.consolation ? [...main, ...knockout('C', sent)] : main;
}

const own = (tables, entrant) => tables.filter(({ white, black }) => white === entrant || black === entrant);
const opponentAt = ({ white, black }, entrant) => (white === entrant ? black : white);
const wins = (tables, entrant) => tables.filter(({ winner }) => winner === entrant);

function swissRound(story) {
  const tables = tablesOf(story);
  const points = (entrant) => wins(tables, entrant).length;
  const hasMet = (one, other) => own(tables, one).some((at) => at.played && opponentAt(at, one) === other);
  const ranked = story.order
    .filter((one) => !story.withdrawn.includes(one))
    .sort((a, b) => points(b) - points(a));
  const first = (options) => options.toSorted((a, b) => a.repeats - b.repeats)[0];
  const choices = (players) => {
    if (!story.isSeeded) return players.slice(1);
    const g = players.filter((one) => points(one) === points(players[0])).length;
    const half = Math.floor(g / 2);
    const all = [...players.slice(half, g), ...players.slice(0, half).reverse(), ...players.slice(g)];
    return without(all, players[0]);
  };
  const pairUp = (players) => {
    const [top, ...rest] = players;
    if (!top) return { repeats: 0, pairs: [] };
    return first(
      choices(players).map((other) => {
        const { repeats, pairs } = pairUp(without(rest, other));
        return { repeats: repeats + hasMet(top, other), pairs: [[top, other], ...pairs] };
      }),
    );
  };
  if (ranked.length % 2 === 0) return pairUp(ranked).pairs;
  const gifts = (entrant) => wins(tables, entrant).filter(({ played }) => !played).length;
  const candidates = ranked.filter((one) => gifts(one) === Math.min(...ranked.map(gifts))).reverse();
  const { pairs, resting } = first(
    candidates.map((resting) => ({ resting, ...pairUp(without(ranked, resting)) })),
  );
  return [...pairs, [resting, null]];
}

function knockoutMarks({ isOld, withdrawn }, tables, entrant) {
  const counts = ({ played, bracket }) => {
    const final = tables.findLast((table) => table.bracket === bracket);
    return isOld || played || (final.winner === entrant && (final.played || !withdrawn.includes(entrant)));
  };
  const [main, consolation] = ['R', 'C'].map((bracket) =>
    own(tables, entrant).filter((at) => at.bracket === bracket),
  );
  const reached = (list) => {
    const last = list.findLast(counts);
    return last ? last.round + (last.winner === entrant) : 0;
  };
  if (isOld) return [reached(main), reached(consolation)];
  return [consolation.length > 0 ? 1 : reached(main), reached(consolation), +counts(main.at(-1))];
}

function swissMarks({ isOld, swissRounds: { length: rounds } }, tables, entrant) {
  const points = (one) => wins(tables, one).length;
  const worth = (table) => {
    const opponent = table && opponentAt(table, entrant);
    if (isOld) return opponent ? points(opponent) : 0;
    if (!opponent) return Math.min(points(entrant), rounds / 2);
    const adjusted = points(opponent) + (rounds - own(tables, opponent).length) / 2;
    return table.played ? adjusted : Math.min(points(entrant), adjusted);
  };
  const all = upTo(rounds).map((r) => own(tables, entrant).find(({ round }) => round === r + 1));
  return [points(entrant), sum(all.map(worth)), sum(wins(tables, entrant).map(worth))];
}

function roundRobinMarks({ terms }, tables, entrant) {
  const matches = (one) => own(tables, one).filter(({ white, black }) => white && black);
  const score = (at, one) =>
    at.lapsed && terms.league.unplayed === 'half-each' ? 0.5 : +(at.winner === one);
  const points = (one) => sum(matches(one).map((at) => score(at, one)));
  const scores = matches(entrant).map((at) => [score(at, entrant), points(opponentAt(at, entrant))]);
  return [
    points(entrant),
    sum(scores.map(([scored, theirs]) => (theirs === points(entrant) ? scored : 0))),
    sum(scores.map(([scored, theirs]) => scored * theirs)),
  ];
}

function standingsOf(story) {
  const { terms, withdrawn, isOld } = story;
  const all = tablesOf(story);
  const matches = (entrant) => own(all, entrant).filter(({ white, black }) => white && black);
  const played = (entrant) => matches(entrant).filter((table) => table.played).length;
  const struck = terms.league ? withdrawn.filter((one) => played(one) < matches(one).length / 2) : [];
  const tables = all.filter(({ white, black }) => !struck.includes(white) && !struck.includes(black));
  const hasLost = (entrant) => matches(entrant).some(({ winner }) => winner !== entrant);
  const marking = { knockout: knockoutMarks, swiss: swissMarks }[terms.format] ?? roundRobinMarks;
  const marksOf = (entrant) => marking(story, tables, entrant);
  const isAbsent = (one) =>
    marksOf(one)[0] === 0 &&
    !own(tables, one).some((table) => table.played) &&
    (withdrawn.includes(one) || own(tables, one).some(({ white, black }) => white && black));
  const isLast = (one) =>
    terms.league
      ? struck.includes(one) || isAbsent(one)
      : !isOld && played(one) === 0 && (hasLost(one) || withdrawn.includes(one));
  const weight = (entrant) =>
    marksOf(entrant).reduce((total, mark) => total * 10_000 + mark, +!isLast(entrant));
  const divisions = divisionsOf(story).map((players) => {
    const weights = players.map(weight);
    const rankOf = (index) => 1 + weights.filter((other) => other > weights[index]).length;
    return players
      .map((entrant, index) => ({ place: rankOf(index), entrant, marks: marksOf(entrant) }))
      .sort((one, other) => one.place - other.place);
  });
  if (!terms.league) return divisions[0];
  return divisions.flatMap((rows, index) => {
    const k = (other = []) =>
      Math.min(terms.league.promoted, Math.floor(Math.min(rows.length, other.length) / 2));
    const staying = rows.filter(({ entrant }) => !withdrawn.includes(entrant));
    const movesAt = (at) => {
      if (at >= 0 && at < k(divisions[index - 1])) return 'up';
      return at >= rows.length - k(divisions[index + 1]) ? 'down' : undefined;
    };
    return rows.map((row) => ({ ...row, division: index + 1, moves: movesAt(staying.indexOf(row)) }));
  });
}

/** Holds each pairing in the events, and the final standings, to the manual. */
export function expectManualToGive(terms, events) {
  const story = { terms, ...drawIn(terms, events), results: new Map(), withdrawn: [], swissRounds: [] };
  const { results } = story;
  for (const event of events) {
    const { type, fixture, winner, how } = event;
    const { white, black } = tablesOf(story).find(({ id }) => id === fixture) ?? {};
    if (isWithdrawal(event)) story.withdrawn.push(event.entrant);
    if (type === 'round-paired') {
      expect(event.pairs).toEqual(swissRound(story));
      story.swissRounds.push(event.pairs);
    }
    if (type === 'called') expect(event).toMatchObject({ white, black });
    if (type === 'replayed') results.delete(fixture);
    if (type === 'prolonged')
      for (const [id, { lapsed }] of results) if (lapsed && (fixture ?? id) === id) results.delete(id);
    const isAbsence = how === 'walkover' || how === 'no-show';
    const isVoid = ['aborted', 'expired', 'cancelled'].includes(how) || (isAbsence && terms.league);
    const lapsed = type === 'lapsed';
    if (type === 'overruled' || lapsed || (type === 'decided' && !isVoid))
      results.set(fixture, { white, black, winner, lapsed, played: !isAbsence && !lapsed });
    if (type !== 'replayed' && type !== 'overruled') continue;
    for (let size = -1; size !== results.size; ) {
      size = results.size;
      for (const table of tablesOf(story)) {
        const result = results.get(table.id);
        if (result?.white !== table.white || result?.black !== table.black) results.delete(table.id);
      }
    }
  }
  const recorded = events.at(-1).standings.map(({ place, entrant, marks, division, moves }) => ({
    place,
    entrant,
    marks,
    division,
    moves,
  }));
  expect(recorded).toEqual(standingsOf(story));
}
