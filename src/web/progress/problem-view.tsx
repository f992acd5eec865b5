import { type ReactNode, useMemo, useRef, useState } from 'react';
import { Link } from 'wouter';
import { analysisAddress } from '../../engine/analysis/address.js';
import type { Analysis } from '../../engine/analysis/analysis.js';
import type { MatchPosition } from '../../engine/analysis/match-position.js';
import { type Answer, candidateFor, lossOfAnswer } from '../../engine/progress/answer.js';
import { makePlay } from '../../engine/review/notation.js';
import { positionBefore } from '../../engine/review/position-ids.js';
import { ERROR } from '../../engine/review/report.js';
import { CubeTable } from '../analysis/cube-table.js';
import { PlayTable } from '../analysis/play-table.js';
import { PositionBoard } from '../analysis/position-board.js';
import { PositionFacts } from '../analysis/position-facts.js';
import type { Analyse } from '../analysis/use-analyse.js';
import { useText } from '../i18n.js';
import { reviewText } from '../review/text.js';
import { tableText } from '../table/text.js';
import { wordsOf } from '../table/wording.js';
import { ErrorNotice, Loading, Notice } from '../ui/notice.js';
import { useAction } from '../ui/use-action.js';
import { useDates } from '../ui/use-dates.js';
import { addAttempt } from './entries.js';
import { useOwner } from './owner.js';
import { dueAfter, type Problem } from './problems.js';
import { progressText } from './text.js';

/** A smaller loss rounds to nothing. */
const NOTICEABLE = 0.001;

interface Solution {
  readonly analysis: Analysis;
  /** Both are undefined for a player who gave up. */
  readonly answer: Answer | undefined;
  readonly loss: number | undefined;
  readonly dueAt: number;
}

function Verdict({
  problem: { match, decision },
  solution,
}: {
  problem: Problem;
  solution: Solution;
}): ReactNode {
  const [t, review, table] = [useText(progressText), useText(reviewText), useText(tableText)];
  const { moment } = useDates();
  const { loss, dueAt } = solution;
  const made =
    'roll' in decision
      ? makePlay(match.variant, decision, decision.steps, wordsOf(table))
      : review(decision.choice);
  return (
    <div role="status">
      <Notice tone={loss !== undefined && loss < ERROR ? 'good' : 'warn'}>
        {loss !== undefined && (
          <b>{t(loss < NOTICEABLE ? 'right' : loss < ERROR ? 'close' : 'wrong', { loss })} </b>
        )}
        {t('inMatch', { made, loss: decision.loss })} {t('comesBack', { at: moment(dueAt) })}
      </Notice>
    </div>
  );
}

function CubeAnswers(props: { position: MatchPosition; onAnswer(answer: Answer): void }): ReactNode {
  const review = useText(reviewText);
  const answers = props.position.isDoubled ? (['take', 'pass'] as const) : (['no-double', 'double'] as const);
  return answers.map((answer) => (
    <button key={answer} type="button" className="button" onClick={() => props.onAnswer(answer)}>
      {review(answer)}
    </button>
  ));
}

interface ProblemViewProps {
  readonly problem: Problem;
  readonly analyse: Analyse;
  onNext(): void;
}

/** Give each problem its own `key`. It takes one answer. */
export function ProblemView({ problem, analyse, onNext }: ProblemViewProps): ReactNode {
  const [t, owner] = [useText(progressText), useOwner()];
  const { match, decision, from, attempts } = problem;
  const position = useMemo(() => positionBefore(match, problem, decision), [match, problem, decision]);
  const [solution, setSolution] = useState<Solution>();
  const [chosenAt, setChosenAt] = useState<number>();
  const { isPending, error, run } = useAction();
  const isJudging = useRef(false);

  const judge = async (answer: Answer | undefined): Promise<void> => {
    const analysis = await analyse(position, typeof answer === 'object' ? [...answer] : undefined);
    const loss = answer && lossOfAnswer(position, analysis, answer);
    const attempt = { problem: problem.problem, at: Date.now(), isRight: loss !== undefined && loss < ERROR };
    setSolution({ analysis, answer, loss, dueAt: dueAfter([...attempts, attempt]) ?? attempt.at });
    await addAttempt(owner, from.id, attempt);
  };
  const give = (answer?: Answer): void => {
    if (isJudging.current) return;
    isJudging.current = true;
    run(() =>
      judge(answer).finally(() => {
        isJudging.current = false;
      }),
    );
  };

  const isOpen = !solution && !isPending;
  const plays = solution && 'plays' in solution.analysis ? solution.analysis.plays : [];
  const tried =
    typeof solution?.answer === 'object' ? candidateFor(position, plays, solution.answer) : undefined;
  const chosen = chosenAt === undefined ? (tried ?? plays[0]) : plays[chosenAt];
  return (
    <div className="analysis-stage">
      <PositionBoard
        position={position}
        bottom={decision.seat}
        best={plays[0]?.steps}
        made={chosen === plays[0] ? undefined : chosen?.steps}
        onPlay={isOpen && position.roll ? give : undefined}
      />
      <div className="stack">
        <PositionFacts position={position} />
        {isOpen && (
          <>
            <p>{t(position.roll ? 'findPlay' : 'findCube')}</p>
            <div className="row">
              {!position.roll && <CubeAnswers position={position} onAnswer={give} />}
              <button type="button" className="button quiet" onClick={() => give()}>
                {t('giveUp')}
              </button>
            </div>
          </>
        )}
        {!solution && isPending && <Loading />}
        <ErrorNotice error={error} />
        {solution && <Verdict problem={problem} solution={solution} />}
        {(solution || error !== undefined) && (
          <div className="row">
            <button type="button" className="button primary" disabled={isPending} onClick={onNext}>
              {t('next')}
            </button>
            <Link
              className="button"
              href={analysisAddress(position, 'roll' in decision ? decision.steps : [])}
            >
              {t('analyse')}
            </Link>
            <Link className="button" href={`/review/${from.id}`}>
              {t('openMatch')}
            </Link>
          </div>
        )}
        {solution && (
          <div className="stack tight">
            {'cube' in solution.analysis ? (
              <CubeTable position={position} cube={solution.analysis.cube} />
            ) : (
              <PlayTable
                position={position}
                plays={plays}
                chosen={chosen}
                tried={tried}
                onChoose={(play) => setChosenAt(plays.indexOf(play))}
              />
            )}
          </div>
        )}
      </div>
    </div>
  );
}
