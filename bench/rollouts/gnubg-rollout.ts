import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { askGnubg } from '../strength/gnubg-analysis.js';

const CACHE = new URL('../../.cache/gnubg-rollouts/', import.meta.url);
const Z_95 = 1.96;

export interface Estimate {
  /** A play, or the state of the cube. */
  readonly line: string;
  readonly equity: number;
  /** Half the width of the 95% confidence interval. */
  readonly margin: number;
}

/** Its answers are kept, so that a run can be taken up again, or repeated for new weights of ours. */
function ask(commands: readonly string[]): string {
  const file = new URL(`${createHash('sha256').update(commands.join('\n')).digest('hex')}.txt`, CACHE);
  mkdirSync(CACHE, { recursive: true });
  if (!existsSync(file)) writeFileSync(file, askGnubg(commands));
  return readFileSync(file, 'utf8');
}

/**
 * GNU Backgammon's full cubeful rollout, with variance reduction and at 0 plies, of its two best plays, or of
 * no double and take.
 */
export function gnubgRollout(id: string, of: 'move' | 'cube', trials: number, seed: number): Estimate[] {
  const output = ask([
    'set threads 1',
    'set output mwc off',
    `set rollout trials ${trials}`,
    `set rollout seed ${seed}`,
    'set rollout chequerplay plies 0',
    'set rollout cubedecision plies 0',
    `set xgid ${id}`,
    'set beavers 0',
    'hint',
    of === 'move' ? 'analyse rollout move 1 2' : 'analyse rollout cube',
    'hint',
  ]);
  const report = output.slice(output.lastIndexOf('Rollout done'));
  const lines =
    of === 'move'
      ? Array.from(report.matchAll(/\d\. Rollout +(.*?) +Eq\./g), ([, play = '']) => play)
      : ['no double', 'take'];
  // The cubeful equity ends one row, and its standard error the next.
  const figures = [...report.matchAll(/CF +([-+][\d.]+)\s+\[.* CF +([\d.]+)\]/g)];
  if (figures.length !== 2) throw new Error(`GNU Backgammon did not roll out ${id}:\n${output}`);
  return figures.map(([, equity, error], at) => ({
    line: lines[at] ?? '',
    equity: Number(equity),
    margin: Z_95 * Number(error),
  }));
}
