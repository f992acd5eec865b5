import { LEVELS, type Level } from './level.js';

export interface Skill {
  /** The most by which a play is misjudged, where a single win is worth 1. */
  readonly playError: number;
  /** The most by which the chances are misjudged in a cube decision, as a share of what is in doubt. */
  readonly cubeError: number;
  /** Whether it searches two rolls ahead. */
  readonly looksAhead: boolean;
}

const SKILLS: Readonly<Record<Level, Skill>> = {
  beginner: { playError: 0.4, cubeError: 0.6, looksAhead: false },
  intermediate: { playError: 0.12, cubeError: 0.2, looksAhead: false },
  expert: { playError: 0, cubeError: 0, looksAhead: true },
};

export function skillOf(level: Level): Skill {
  if (!LEVELS.includes(level)) throw new RangeError(`Unknown level "${level}": use ${LEVELS.join(', ')}.`);
  return SKILLS[level];
}
