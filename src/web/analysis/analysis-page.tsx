import './analysis.css';
import { Pencil } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { useLocation, useSearchParams } from 'wouter';
import { analysisAddress } from '../../engine/analysis/address.js';
import { type MatchPosition, openingPosition } from '../../engine/analysis/match-position.js';
import { PositionError } from '../../engine/analysis/position-error.js';
import { readPosition } from '../../engine/analysis/read-position.js';
import { SEATS } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import { ReviewTabs } from '../review/review-tabs.js';
import { useTitle } from '../ui/title.js';
import { IdForm } from './id-form.js';
import { PlayOn } from './play-on.js';
import { PositionAnalysis } from './position-analysis.js';
import { PositionEditor } from './position-editor.js';
import { attempt, PositionProblem } from './position-problem.js';
import { analysisText } from './text.js';
import { useAnalyse } from './use-analyse.js';

const OPENING = openingPosition('backgammon');

/** A GNU Backgammon ID has plus signs, which an address written by hand turns into spaces. */
function positionIn(id: string | null): MatchPosition | PositionError {
  return id ? attempt(() => readPosition(id.replaceAll(' ', '+'))) : OPENING;
}

/** The address holds the position (`id`), a play to try (`play`), and the side that plays on (`as`). */
export default function AnalysisPage(): ReactNode {
  const t = useText(analysisText);
  useTitle(t('title'));
  const [, navigate] = useLocation();
  const [query] = useSearchParams();
  const id = query.get('id');
  const position = useMemo(() => positionIn(id), [id]);
  const seat = SEATS.find((each) => each === query.get('as'));
  const analyse = useAnalyse();
  // The editor belongs to the address at which it was opened, so Back closes it.
  const [editedAt, setEditedAt] = useState<string>();
  const isEditing = editedAt === String(query);
  if (editedAt !== undefined && !isEditing) setEditedAt(undefined);
  const open = (other: MatchPosition): void => {
    setEditedAt(undefined);
    navigate(analysisAddress(other));
  };

  const stage = (): ReactNode => {
    const start = position instanceof PositionError ? OPENING : position;
    if (isEditing)
      return <PositionEditor start={start} onDone={open} onCancel={() => setEditedAt(undefined)} />;
    if (position instanceof PositionError) return <PositionProblem error={position} />;
    if (seat) return <PlayOn key={seat} start={position} seat={seat} analyse={analyse} />;
    return <PositionAnalysis key={id} position={position} play={query.get('play')} analyse={analyse} />;
  };
  return (
    <div className="page analysis-page">
      <ReviewTabs />
      <h1 className="visually-hidden">{t('title')}</h1>
      <IdForm onOpen={open}>
        <button
          type="button"
          className="button"
          disabled={isEditing}
          onClick={() => setEditedAt(String(query))}
        >
          <Pencil />
          <span>{t('setUp')}</span>
        </button>
      </IdForm>
      {stage()}
    </div>
  );
}
