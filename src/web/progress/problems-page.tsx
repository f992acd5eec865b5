import '../analysis/analysis.css';
import './progress.css';
import { type ReactNode, useMemo, useState } from 'react';
import { Link } from 'wouter';
import { VARIANTS } from '../../game/rules/index.js';
import { useAnalyse } from '../analysis/use-analyse.js';
import { useText } from '../i18n.js';
import { ReviewTabs } from '../review/review-tabs.js';
import { NotFound } from '../ui/not-found.js';
import { ErrorNotice, Loading } from '../ui/notice.js';
import { useTitle } from '../ui/title.js';
import { AgendaLine } from './agenda-line.js';
import type { KeptMatch } from './history.js';
import { useOwner } from './owner.js';
import { ProblemView } from './problem-view.js';
import type { Problem } from './problems.js';
import { progressText } from './text.js';
import { matchesOf, useAgenda, useHistory } from './use-history.js';

function Session({ matches }: { matches: readonly KeptMatch[] }): ReactNode {
  const [t, agenda, analyse] = [useText(progressText), useAgenda(matches), useAnalyse()];
  // A problem stays until Next, whatever comes due or is reviewed meanwhile.
  const [shown, setShown] = useState<Problem>();
  const [left, setLeft] = useState<Problem>();
  // The answer to the one just left may not have been read back yet.
  const isLeft = ({ problem, dueAt }: Problem): boolean => problem === left?.problem && dueAt === left.dueAt;
  const first = [...agenda.repeats, ...agenda.fresh].find((problem) => !isLeft(problem));
  if (!shown && first) setShown(first);
  const next = (): void => {
    setLeft(shown);
    setShown(undefined);
  };
  return (
    <>
      {shown && <ProblemView key={shown.problem} problem={shown} analyse={analyse} onNext={next} />}
      <p className={shown ? 'small muted' : 'card'}>
        <AgendaLine agenda={agenda} /> <Link href="/progress">{t('back')}</Link>
      </p>
    </>
  );
}

export default function ProblemsPage({ params }: { params: { variant: string } }): ReactNode {
  const [t, owner] = [useText(progressText), useOwner()];
  const { value: history, error, isLoading } = useHistory();
  const variant = VARIANTS.find((known) => known === params.variant);
  const matches = useMemo(() => history && variant && matchesOf(history, variant), [history, variant]);
  useTitle(t('problems'));
  if (!variant) return <NotFound />;
  return (
    <div className="page analysis-page">
      <ReviewTabs />
      <h1 className="visually-hidden">{t('problems')}</h1>
      <ErrorNotice error={error} />
      {isLoading && <Loading />}
      {matches && <Session key={`${owner} ${variant}`} matches={matches} />}
    </div>
  );
}
