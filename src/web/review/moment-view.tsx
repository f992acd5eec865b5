import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Microscope } from 'lucide-react';
import type { ReactNode, Ref } from 'react';
import { Link } from 'wouter';
import { analysisAddress } from '../../engine/analysis/address.js';
import { gnubgIdOf, positionBefore, xgidOf } from '../../engine/review/position-ids.js';
import { BLUNDER, type Review, type TurnReview } from '../../engine/review/report.js';
import type { Seat } from '../../game/rules/index.js';
import { BoardFrame } from '../analysis/board-frame.js';
import { Board, useView } from '../board/board.js';
import type { View } from '../board/geometry.js';
import { useText } from '../i18n.js';
import { tableText } from '../table/text.js';
import { describePosition } from '../table/wording.js';
import { CopyButton } from '../ui/copy-button.js';
import { IconButton } from '../ui/icon-button.js';
import type { PlacedDecision } from './moments.js';
import { PlayArrows } from './play-arrows.js';
import { reviewText } from './text.js';
import { useWording } from './wording.js';

/** A smaller loss rounds to nothing, and is well within the engine's own error. */
const NOTICEABLE = 0.001;

function TurnArrows({ view, turn }: { view: View; turn: TurnReview }): ReactNode {
  const { seat, before, steps, best, loss } = turn;
  const arrows = { view, seat, side: before.sides[seat] };
  return (
    <>
      {loss >= NOTICEABLE && <PlayArrows {...arrows} steps={steps} kind="made" />}
      <PlayArrows {...arrows} steps={loss >= NOTICEABLE ? best : steps} kind="best" />
    </>
  );
}

function Comment({ review, moment }: { review: Review; moment: PlacedDecision }): ReactNode {
  const t = useText(reviewText);
  const { decision } = moment;
  const { seat, loss } = decision;
  const { made, best } = useWording(review)(moment);
  const isWorse = loss >= NOTICEABLE;
  return (
    <div className="review-comment" aria-live="polite">
      <p>
        <i className={`review-disc ${seat}`} /> <b>{review.names[seat]}</b>
      </p>
      <p className={isWorse || 'illegal' in decision ? 'made' : 'best'}>
        {t('played')}: <b>{made}</b>{' '}
        {isWorse && (
          <span className="review-loss" data-blunder={loss >= BLUNDER}>
            {t('loses', { loss })}
          </span>
        )}
      </p>
      {isWorse ? (
        <p className="best">
          {t('better')}: <b>{best}</b>
        </p>
      ) : 'illegal' in decision ? (
        <p className="muted">{t('isIllegal')}</p>
      ) : (
        <p className="muted">{t('forced' in decision && decision.forced ? 'isForced' : 'isBest')}</p>
      )}
      <p className="small muted">
        {'roll' in decision
          ? t('rollLuck', { luck: decision.luck })
          : t('equities', { noDouble: decision.noDouble, take: decision.take })}
      </p>
    </div>
  );
}

interface MomentViewProps {
  readonly review: Review;
  readonly moment: PlacedDecision;
  /** Of the moments in the match. */
  readonly count: number;
  readonly bottom: Seat;
  /** The board, and the buttons that step through the match. */
  readonly boardRef: Ref<HTMLDivElement>;
  /** What stands beside the board, or under it, after the comment. */
  readonly children: ReactNode;
  onChoose(index: number): void;
  /** The player goes to the analysis board. */
  onLeave(): void;
}

/** The board before a decision, with what was played and what was better. */
export function MomentView(props: MomentViewProps): ReactNode {
  const { review, moment, count, bottom, boardRef, children, onChoose, onLeave } = props;
  const t = useText(reviewText);
  const table = useText(tableText);
  const view = useView(review.variant, bottom);
  const { index, decision } = moment;
  const { sides, cube } = decision.before;
  const game = review.games[moment.game] ?? { score: { white: 0, black: 0 } };
  const turn = 'roll' in decision ? decision : undefined;
  const faces = turn?.roll.toSorted((a, b) => b - a).map((value) => ({ value, spent: 0 }));
  const seek = (to: number) => (): void => onChoose(Math.min(Math.max(to, 0), count - 1));
  const { where } = useWording(review)(moment);
  return (
    <div className="review-stage">
      <div ref={boardRef} className="review-board">
        <BoardFrame view={view}>
          <Board
            view={view}
            label={describePosition(table, review.names, sides)}
            sides={sides}
            cube={cube}
            dice={faces && { id: 0, seat: decision.seat, faces }}
            marks={turn && <TurnArrows view={view} turn={turn} />}
          />
        </BoardFrame>
        <div className="review-steps">
          <IconButton icon={ChevronFirst} label={table('first')} onClick={seek(0)} />
          <IconButton icon={ChevronLeft} label={table('previous')} onClick={seek(index - 1)} />
          <span className="small">{`${where} · ${t('score', { white: String(game.score.white), black: String(game.score.black) })}`}</span>
          <IconButton icon={ChevronRight} label={table('next')} onClick={seek(index + 1)} />
          <IconButton icon={ChevronLast} label={table('last')} onClick={seek(count)} />
        </div>
      </div>
      <div className="stack">
        <div className="stack tight">
          <Comment review={review} moment={moment} />
          <div className="row">
            <Link
              className="button compact primary"
              href={analysisAddress(positionBefore(review, game, decision), turn?.steps)}
              onClick={onLeave}
            >
              <Microscope />
              {t('analyse')}
            </Link>
            {review.variant === 'backgammon' && (
              <>
                <CopyButton
                  className="button compact"
                  label={t('copyXgid')}
                  text={xgidOf(review, game, decision)}
                />
                <CopyButton
                  className="button compact"
                  label={t('copyGnubgId')}
                  text={gnubgIdOf(review, game, decision)}
                />
              </>
            )}
          </div>
        </div>
        {children}
      </div>
    </div>
  );
}
