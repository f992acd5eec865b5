import { seededRandom } from '../../scripts/train/random.js';
import { computer } from './contestant.js';
import { withGnubg } from './gnubg.js';
import { analyse, type Errors } from './gnubg-analysis.js';
import { playMatch } from './referee.js';
import { reportTarget } from './target.js';

const MATCHES = 40;
const LENGTH = 5;

function totalOf(all: readonly Errors[]): Errors {
  const sum = (field: keyof Errors): number => all.reduce((total, errors) => total + errors[field], 0);
  return { decisions: sum('decisions'), loss: sum('loss') };
}

function rateOf({ loss, decisions }: Errors): number {
  return (1000 * loss) / decisions;
}

/** The expert's errors in matches against GNU Backgammon, as that program judges them. */
export async function measureErrorRate(seed: string, limit = MATCHES): Promise<void> {
  const checker: Errors[] = [];
  const cube: Errors[] = [];
  await withGnubg(0, async (gnubg) => {
    for (let match = 0; match < Math.min(limit, MATCHES); match++) {
      const random = seededRandom(`${seed} errors ${match}`);
      const { mat } = await playMatch('backgammon', LENGTH, [computer('expert'), gnubg], random);
      const analysis = analyse(mat, { only: 'white' });
      checker.push(analysis.checker.white);
      cube.push(analysis.cube.white);
    }
  });
  console.log(`${checker.length} matches to ${LENGTH} points; thousandths of equity lost a decision:`);
  for (const [kind, all] of Object.entries({ checker, cube })) {
    const total = totalOf(all);
    console.log(`  ${kind}: ${rateOf(total).toFixed(2)} in ${total.decisions} decisions`);
  }
  const overall = rateOf(totalOf([...checker, ...cube]));
  reportTarget(`  overall: ${overall.toFixed(2)}`, '4 or less', overall <= 4);
}
