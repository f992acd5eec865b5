import type { Step } from '../../game/rules/index.js';
import type { MatchPosition } from './match-position.js';
import { makeId } from './xgid.js';

/** Where the analysis board shows this position, and among its candidates the play that was `tried`. */
export function analysisAddress(position: MatchPosition, tried: readonly Step[] = []): string {
  const play = tried.length > 0 ? `&play=${tried.flat().join('-')}` : '';
  return `/analysis?id=${makeId(position)}${play}`;
}
