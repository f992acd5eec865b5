import { chanceToBeOffFirst } from './bear-off';
import {
  BAR,
  CHANCES,
  CHECKERS,
  checkersOn,
  HOME,
  highest,
  isNardy,
  isRace,
  OPP,
  placesOver,
  WORTH,
} from './board';
import { last, runJudge } from './network';

const RESULTS = 6;
/** What each result is worth, from a triple loss to a triple win. */
export const PAYOFFS = memory.data<f32>([-3, -2, -1, 1, 2, 3]);

/** What the side would lose if the game ended now. */
function lossNow(side: usize, rearmost: i32): i32 {
  if (checkersOn(side, 0) > 0) return 1;
  return !isNardy && rearmost >= BAR - HOME ? 3 : 2;
}

function worstLoss(side: usize, rearmost: i32, isContact: bool): i32 {
  return lossNow(side, isContact ? BAR : rearmost);
}

/** At home, two rolls always bear one checker off, and never more than eight. */
function mayLoseGammon(side: usize, other: usize): bool {
  return checkersOn(side, 0) === 0 && checkersOn(other, 0) >= CHECKERS - 8;
}

/** Whether the bear-off table gives the position's chances. */
export function isInTable(position: usize): bool {
  const opp = position + OPP;
  const isHome = highest(placesOver(position, 0) | placesOver(opp, 0)) <= HOME;
  return isHome && !mayLoseGammon(position, opp) && !mayLoseGammon(opp, position);
}

function setChance(judged: usize, result: i32, chance: f32): void {
  store<f32>(judged + result * 4, chance, CHANCES);
}

/** Shares certainty among the results from `lowest` to `top`, which are those that the rules still allow. */
function softmax(judged: usize, lowest: i32, top: i32): void {
  let peak = load<f32>(last.sums + lowest * 4);
  for (let result = lowest + 1; result <= top; result++) peak = max(peak, load<f32>(last.sums + result * 4));
  let total: f32 = 0;
  for (let result = lowest; result <= top; result++) {
    const odds = Mathf.exp(max<f32>(load<f32>(last.sums + result * 4) - peak, -25));
    setChance(judged, result, odds);
    total += odds;
  }
  for (let result = lowest; result <= top; result++) {
    setChance(judged, result, load<f32>(judged + result * 4, CHANCES) / total);
  }
}

/** Fills in the chances of `own`, who has just played, and returns their worth. */
export function judge(judged: usize): f32 {
  const opp = judged + OPP;
  const ownLast = highest(placesOver(judged, 0));
  const oppLast = highest(placesOver(opp, 0));
  for (let result = 0; result < RESULTS; result++) setChance(judged, result, 0);
  if (ownLast === 0) setChance(judged, 2 + lossNow(opp, oppLast), 1);
  else if (ownLast <= HOME && isInTable(judged)) {
    const chance = chanceToBeOffFirst(judged, opp);
    setChance(judged, 2, 1 - chance);
    setChance(judged, 3, chance);
  } else {
    const isContact = !isRace(ownLast, oppLast);
    runJudge(judged);
    softmax(judged, 3 - worstLoss(judged, ownLast, isContact), 2 + worstLoss(opp, oppLast, isContact));
  }
  let worth: f32 = 0;
  for (let at: usize = 0; at < usize(RESULTS * 4); at += 4)
    worth += load<f32>(judged + at, CHANCES) * load<f32>(PAYOFFS + at);
  store<f32>(judged, worth, WORTH);
  return worth;
}
