import { type ReactNode, useMemo, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { analysisAddress, parseTriedPlay } from '../../engine/analysis/address.js';
import { advance } from '../../engine/analysis/advance.js';
import type { Analysis, Candidate } from '../../engine/analysis/analysis.js';
import { makeGnubgId } from '../../engine/analysis/gnubg-id.js';
import { type MatchPosition, playKey, tableAt } from '../../engine/analysis/match-position.js';
import { contenders } from '../../engine/analysis/rollout.js';
import { makeId, PREFIXES } from '../../engine/analysis/xgid.js';
import { actorOf } from '../../game/match/index.js';
import { SEATS, type Step } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import { IS_SINGLE_FILE } from '../offline/is-single-file.js';
import { reviewText } from '../review/text.js';
import { CopyButton } from '../ui/copy-button.js';
import { ErrorNotice, Loading, Notice } from '../ui/notice.js';
import { useOutcome } from '../ui/use-outcome.js';
import { CubeTable } from './cube-table.js';
import { DiceSelect } from './dice-select.js';
import { playOnAddress } from './play-on.js';
import { PlayTable } from './play-table.js';
import { PositionBoard } from './position-board.js';
import { PositionFacts } from './position-facts.js';
import { randomThrow } from './random-throw.js';
import { RolloutControls } from './rollout-controls.js';
import { analysisText } from './text.js';
import type { Analyse } from './use-analyse.js';
import { useRollout } from './use-rollout.js';

function playsOf(analysis: Analysis | undefined): readonly Candidate[] {
  return analysis && 'plays' in analysis ? analysis.plays : [];
}

interface Question {
  readonly analyse: Analyse;
  readonly position: MatchPosition;
  readonly triedSteps: Step[] | undefined;
}

async function ask({ analyse, position, triedSteps }: Question): Promise<{ analysis: Analysis }> {
  return { analysis: await analyse(position, triedSteps) };
}

function Sharing({ position, tried }: { position: MatchPosition; tried: Step[] | undefined }): ReactNode {
  const [t, review] = [useText(analysisText), useText(reviewText)];
  const link = location.origin + analysisAddress(position, tried);
  return (
    <div className="row">
      {!IS_SINGLE_FILE && <CopyButton className="button compact" label={t('copyLink')} text={link} />}
      <CopyButton className="button compact" label={PREFIXES[position.variant]} text={makeId(position)} />
      {position.variant === 'backgammon' && (
        <CopyButton className="button compact" label={review('copyGnubgId')} text={makeGnubgId(position)} />
      )}
    </div>
  );
}

interface PositionAnalysisProps {
  readonly position: MatchPosition;
  /** As the address has it. */
  readonly play: string | null;
  readonly analyse: Analyse;
}

/** Give each position its own `key`. A rollout outlasts the trying of another play. */
export function PositionAnalysis({ position, play, analyse }: PositionAnalysisProps): ReactNode {
  const t = useText(analysisText);
  const [, navigate] = useLocation();
  const question = useMemo(
    () => ({ analyse, position, triedSteps: play ? parseTriedPlay(position, play) : undefined }),
    [analyse, position, play],
  );
  const { triedSteps } = question;
  const { analysis, error } = useOutcome(question, ask) ?? {};
  const run = useRollout();
  const [chosenKey, setChosenKey] = useState<string>();

  const keyOf = (steps: readonly Step[]): string => playKey(position, steps);
  const among = (list: readonly Candidate[], key: string | undefined): Candidate | undefined =>
    list.find(({ steps }) => keyOf(steps) === key);
  const rolledOut = analysis ? playsOf(run.result) : [];
  const plays = [...rolledOut, ...playsOf(analysis).filter(({ steps }) => !among(rolledOut, keyOf(steps)))];
  const triedKey = triedSteps && keyOf(triedSteps);
  const tried = among(plays, triedKey);
  const chosen = among(plays, chosenKey) ?? tried ?? plays[0];
  const next = chosen && advance(position, { type: 'played', steps: chosen.steps });
  const cube = [run.result, analysis].find((each) => each && 'cube' in each);

  const open = (other: MatchPosition): void => navigate(analysisAddress(other));
  const tryPlay = (steps: readonly Step[]): void => {
    setChosenKey(undefined);
    navigate(analysisAddress(position, steps), { replace: true });
  };
  const rollOut = (of: Analysis) => (trials: number) => {
    const isWanted = ({ steps }: Candidate): boolean => [triedKey, chosenKey].includes(keyOf(steps));
    run.start({ position, contenders: contenders(of, isWanted), trials });
  };
  return (
    <div className="analysis-stage">
      <PositionBoard
        position={position}
        bottom={actorOf(tableAt(position))}
        best={plays[0]?.steps}
        made={chosen === plays[0] ? undefined : chosen?.steps}
        onPlay={position.roll ? tryPlay : undefined}
        onRoll={
          position.roll || position.isDoubled ? undefined : () => open({ ...position, roll: randomThrow() })
        }
      />
      <div className="stack">
        <div className="analysis-inline">
          <PositionFacts position={position} />
          <DiceSelect position={position} onChange={open} />
        </div>
        {play && !triedSteps && <Notice tone="warn">{t('illegalPlay')}</Notice>}
        <ErrorNotice error={error} />
        {!analysis && !error && <Loading>{t('thinking')}</Loading>}
        {analysis && (
          <>
            <div className="stack tight">
              {cube && 'cube' in cube ? (
                <CubeTable position={position} cube={cube.cube} />
              ) : (
                <PlayTable
                  position={position}
                  plays={plays}
                  chosen={chosen}
                  tried={tried}
                  onChoose={({ steps }) => setChosenKey(keyOf(steps))}
                />
              )}
            </div>
            <RolloutControls run={run} onStart={rollOut(analysis)} />
            <p className="small muted">
              {run.result ? t('rolledOut', { trials: run.result.rollout.trials }) : t('searched')}{' '}
              {t('gammonsHint', { variant: position.variant })} {position.roll && t('tryHint')}
            </p>
            <div className="row">
              {next && !next.result && (
                <Link className="button compact" href={analysisAddress(next.position)}>
                  {t('makePlay')}
                </Link>
              )}
              {SEATS.map((seat) => (
                <Link key={seat} className="button compact" href={playOnAddress(position, seat)}>
                  {t('playOn', { seat })}
                </Link>
              ))}
            </div>
            <Sharing position={position} tried={triedSteps} />
          </>
        )}
      </div>
    </div>
  );
}
