import { playObstacle, type Step } from '../../game/rules/index.js';
import { type MatchPosition, situationOf } from './match-position.js';
import { makeId } from './xgid.js';

/** Where the analysis board shows this position, and among its candidates the play that was `tried`. */
export function analysisAddress(position: MatchPosition, tried: readonly Step[] = []): string {
  const play = tried.length > 0 ? `&play=${tried.flat().join('-')}` : '';
  return `/analysis?id=${makeId(position)}${play}`;
}

/** Reads the `play` of such an address. Undefined unless it is a legal play in this position. */
export function parseTriedPlay(position: MatchPosition, text: string): Step[] | undefined {
  if (!position.roll || !/^\d\d?-\d\d?(-\d\d?-\d\d?){0,3}$/.test(text)) return undefined;
  const steps = Array.from(text.matchAll(/(\d+)-(\d+)/g), ([, from, to]): Step => [Number(from), Number(to)]);
  const isIllegal = playObstacle(position.variant, situationOf(position).position, position.roll, steps);
  return isIllegal ? undefined : steps;
}
