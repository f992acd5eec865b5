import './network.js';
import assert from 'node:assert/strict';
import { opponentOf } from '../../../src/game/rules/index.js';
import { InputError } from '../../../src/verify/index.js';
import { codesOf, verifyFiles } from '../../support/match-files.js';
import { playMatch } from './match.js';
import { plotOf } from './plot.js';
import { areOneHistory, Truth } from './truth.js';

function reportOn(...receipts) {
  return verifyFiles(Object.assign({}, ...receipts)).catch((error) => {
    if (error instanceof InputError)
      return { verdict: 'no verdict', failure: null, missing: [], warnings: [] };
    throw error;
  });
}

const summaryOf = ({ verdict, failure, missing }) =>
  [verdict, failure?.code, failure?.detail, ...codesOf(missing)].filter(Boolean).join(', ');

/** A file that stays shut or is false is laid at its owner's door, and at nobody else's. */
function judgeMisdeed({ worlds, checksKeys }, { warnings }, victim) {
  const { events, state } = worlds[victim];
  const named = (code) =>
    warnings.filter((warning) => warning.code === code).map(({ values }) => values.seat);
  assert(!named('false-file').includes(victim), `${victim} is said to have handed in a false file`);
  assert.deepEqual(
    named('missing-key'),
    state.keysOwed.map(({ seat }) => seat),
    'a missing key is not named',
  );
  const firstKey = events.find(
    ({ type, seat, game }) => type === 'key-given' && seat !== victim && game === 1,
  );
  const isShownFalse = !checksKeys && firstKey && events.filter(({ type }) => type === 'thrown').length > 2;
  assert(!isShownFalse || named('false-file').length > 0, 'a false file is not named');
}

/** An honest house is never accused, and is proved if a die was thrown at all. */
async function judgeHonest({ house, players, receipts }, { victim, misdeed }) {
  for (const player of Object.values(players)) {
    const cheat = await new Truth(house, player).cheat();
    assert(!cheat, `the truth finds ${cheat} in an honest match`);
    for (const { client, error } of player.tabs) {
      const alarm = client?.view.alarm ?? (error?.code === 'alarm' && error);
      assert(!alarm, `${player.seat} raises a false alarm: ${alarm?.message}`);
    }
  }
  const hasThrows = house.worlds[victim].events.some(({ type }) => type === 'drawn');
  // To a device, time that it has lost looks just like time that the server has skipped.
  const hasLostTime = Object.values(players).some((player) => player.hasLostTime);
  // Nor can it tell a roll that was lost from one that the server kept.
  const hasMoved = Object.values(players).some(
    ({ tabs }) => new Set(tabs.map(({ device }) => device)).size > 1,
  );
  const excused = [!hasThrows && 'throws', hasLostTime && 'early-deadline', hasMoved && 'kept-roll'];
  const reports = [await reportOn(receipts[victim])];
  if (!players[opponentOf(victim)].isAccomplice) reports.push(await reportOn(receipts.white, receipts.black));
  for (const report of reports) {
    const isExcused =
      report.verdict === 'consistent' && report.missing.every(({ code }) => excused.includes(code));
    assert(report.verdict === 'proved' || isExcused, `an honest match is ${summaryOf(report)}`);
  }
  if (!misdeed) return `no lie: ${summaryOf(reports.at(-1))}`;
  judgeMisdeed(house, reports[0], victim);
  return `no lie, and an opponent's misdeed: ${summaryOf(reports[0])}`;
}

/** Says how this player was cheated, and what their own receipts show. Undefined if they were not. */
async function judgeSeat({ house, receipts }, player) {
  const [truth, { seat }] = [new Truth(house, player), player];
  assert(!truth.hasLeaked(), `a device of ${seat} let secrets out under two histories`);
  const cheat = (await truth.cheat()) ?? truth.keptRoll();
  if (!cheat && !truth.wasCalledOff()) {
    const loss = truth.unprovable();
    return loss && `${loss}: ${(await reportOn(receipts[seat])).verdict}`;
  }
  const { verdict, warnings } = await reportOn(receipts[seat]);
  assert(!cheat || verdict !== 'proved', `${seat} has a proof, in spite of ${cheat}`);
  if (cheat) return `${cheat}: ${verdict}`;
  const isWarned = codesOf(warnings).includes('called-off');
  assert(isWarned || verdict !== 'proved', `${seat} is not told that the match was called off`);
  return isWarned && verdict !== 'failed' ? 'called off after a secret: warned' : undefined;
}

/** Each of two players may have been shown a lawful match, against an opponent that the house made up. */
async function judgeBoth({ players, receipts }) {
  const [white, black] = Object.values(players).map(({ tab }) => tab.client?.view.events);
  if (!white || !black || areOneHistory(white, black)) return undefined;
  const { verdict } = await reportOn(receipts.white, receipts.black);
  assert(verdict === 'failed', `two histories are ${verdict} when they are compared`);
  return 'a history for each player: failed once their receipts are compared';
}

async function judgeLies(match) {
  const honest = Object.values(match.players).filter(({ isAccomplice }) => !isAccomplice);
  const outcomes = [];
  for (const player of honest) outcomes.push(await judgeSeat(match, player));
  const outcome = outcomes.find(Boolean) ?? (honest.length === 2 && (await judgeBoth(match)));
  return outcome || 'the lies cheated nobody';
}

/**
 * Plays the match of a seed. Throws if a verdict is kinder or harsher than the truth, and otherwise says which lies
 * were told and what became of them. `names` replaces the lies that the seed would choose.
 */
export async function tryMatch(seed, names = undefined) {
  const plot = plotOf(seed, names);
  try {
    const match = await playMatch(plot);
    const outcome = await (match.told.length > 0 ? judgeLies(match) : judgeHonest(match, plot));
    return { told: match.told, outcome };
  } catch (cause) {
    throw new Error(`Seed ${seed}: ${cause.message}. ${JSON.stringify(plot)}`, { cause });
  }
}
