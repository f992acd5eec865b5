import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Link } from 'wouter';
import { ErrorNotice, Notice } from '../../../web/ui/notice.js';
import { useAction } from '../../../web/ui/use-action.js';
import { type AuditLine, type Finding, makeQuery } from '../protocol.js';
import { askLines } from './api.js';
import { FilterForm, useFilter } from './filter-form.js';
import { count, FindingFacts, Heading, MatchLink } from './parts.js';

/** Beyond this many, failures and gaps are only counted. The list of matches has all failures. */
const LISTED = 100;

interface Progress {
  readonly total: number;
  readonly audited: number;
  readonly failed: number;
  readonly unaccounted: number;
  readonly failures: readonly { readonly match: number; readonly finding: Finding }[];
  readonly gaps: readonly string[];
  readonly hasEnded: boolean;
}

const START: Progress = {
  total: 0,
  audited: 0,
  failed: 0,
  unaccounted: 0,
  failures: [],
  gaps: [],
  hasEnded: false,
};

function advance(progress: Progress, line: AuditLine): Progress {
  if (line.type === 'start') return { ...progress, total: line.total };
  if (line.type === 'end') return { ...progress, unaccounted: line.unaccounted, hasEnded: true };
  if (line.type === 'gap') {
    const gap = line.from === line.to ? `${line.from}` : `${line.from}–${line.to}`;
    return { ...progress, gaps: [...progress.gaps, gap].slice(0, LISTED) };
  }
  const { match, finding } = line;
  const counted = { ...progress, audited: progress.audited + 1 };
  if (!finding) return counted;
  return {
    ...counted,
    failed: progress.failed + 1,
    failures: [...progress.failures, { match, finding }].slice(0, LISTED),
  };
}

function Outcome({
  progress,
  isRunning,
  onStop,
}: {
  progress: Progress;
  isRunning: boolean;
  onStop(): void;
}): ReactNode {
  const { total, audited, failed, unaccounted, failures, gaps, hasEnded } = progress;
  const filter = useFilter();
  const most = Math.max(total, audited);
  const stage = hasEnded ? 'Done' : isRunning ? 'Auditing' : 'Stopped early';
  return (
    <section className="card stack">
      <div className="row spread">
        <h2>{stage}</h2>
        {isRunning && (
          <button type="button" className="button compact" onClick={onStop}>
            Stop
          </button>
        )}
      </div>
      <progress aria-label="Matches audited" max={most || 1} value={audited} />
      <p role={isRunning ? undefined : 'status'}>
        {count(audited)} of {count(most)} audited: {count(audited - failed)} consistent,{' '}
        {failed > 0 ? (
          <Link href={`/${makeQuery({ ...filter, verdict: 'failed' })}`}>{count(failed)} failed</Link>
        ) : (
          'none failed'
        )}
        .
      </p>
      {unaccounted > 0 && (
        <Notice tone="warn">
          No rows are left of {count(unaccounted)} match number(s): {gaps.join(', ')}. A crash skips numbers,
          and so does a match that is deleted whole.
        </Notice>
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
  const [progress, setProgress] = useState<Progress>();
  const { run, isPending, error } = useAction();
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  async function audit(filter: Record<string, string>): Promise<void> {
    running.current = new AbortController();
    const { signal } = running.current;
    let latest = START;
    setProgress(latest);
    try {
      for await (const lines of askLines<AuditLine>(`/audit${makeQuery(filter)}`, { body: {}, signal })) {
        latest = lines.reduce(advance, latest);
        setProgress(latest);
      }
    } catch (thrown) {
      if (!signal.aborted) throw thrown;
    }
  }

  return (
    <>
      <Heading title="Audit in bulk">
        Replays every selected match from the database, while play goes on. With no filter it also looks for
        deleted matches. Leaving this page stops it.
      </Heading>
      <FilterForm
        action="Start the audit"
        disabled={isPending}
        onSubmit={(filter) => run(() => audit(filter))}
      />
      <ErrorNotice error={error} />
      {progress && (
        <Outcome progress={progress} isRunning={isPending} onStop={() => running.current?.abort()} />
      )}
    </>
  );
}
