import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { makeQuery } from '../../api/admin.js';
import { useText } from '../i18n.js';
import { ErrorNotice, Notice } from '../ui/notice.js';
import { type AuditRun, startAudit, useAuditRun } from './audit-run.js';
import { FilterForm } from './filter-form.js';
import { FindingFacts, Heading, MatchLink } from './parts.js';
import { overviewText } from './text/overview-text.js';

function Outcome({ run }: { run: AuditRun }): ReactNode {
  const t = useText(overviewText);
  const { stage, filter, audited, failed, unaccounted, failures, gaps } = run;
  const total = Math.max(run.total, audited);
  const link = (text: ReactNode): ReactNode => (
    <Link href={`/matches${makeQuery({ ...filter, verdict: 'failed' })}`}>{text}</Link>
  );
  return (
    <section className="card stack">
      <div className="row spread">
        <h2>{t(stage)}</h2>
        {stage === 'running' && (
          <button type="button" className="button compact" onClick={run.stop}>
            {t('stop')}
          </button>
        )}
      </div>
      <progress aria-label={t('matchesAudited')} max={total || 1} value={audited} />
      <p role={stage === 'running' ? undefined : 'status'}>
        {t.rich('tally', { audited, total, passed: audited - failed, failed, link })}
      </p>
      <ErrorNotice error={run.error} />
      {unaccounted > 0 && (
        <Notice tone="warn">{t('gaps', { count: unaccounted, gaps: gaps.join(', ') })}</Notice>
      )}
      {failures.map(({ match, finding }) => (
        <div key={match} className="stack tight failure">
          <h3>
            <MatchLink number={match} />
          </h3>
          <FindingFacts finding={finding} />
        </div>
      ))}
    </section>
  );
}

export function AuditPage(): ReactNode {
  const t = useText(overviewText);
  const run = useAuditRun();
  return (
    <>
      <Heading title={t('auditTitle')}>{t('auditHow')}</Heading>
      <FilterForm action={t('startAudit')} disabled={run?.stage === 'running'} onSubmit={startAudit} />
      {run && <Outcome run={run} />}
    </>
  );
}
