// The bulk audit of this tab. It lives outside its page, so that it goes on, and is kept, while a failure is looked at.
import { create } from 'zustand';
import { makeQuery } from '../../api/admin.js';
import type { AuditLine, Finding } from '../../api/audit.js';
import { askLines, useSession } from './api.js';
import type { Values } from './filter-form.js';

/** Beyond this many, failures and gaps are only counted. The list of matches has all failures. */
const LISTED = 100;

export interface AuditRun {
  readonly stage: 'running' | 'done' | 'stopped';
  readonly filter: Values;
  readonly total: number;
  readonly audited: number;
  readonly failed: number;
  readonly unaccounted: number;
  readonly failures: readonly { readonly match: number; readonly finding: Finding }[];
  readonly gaps: readonly string[];
  readonly error?: unknown;
  stop(): void;
}

export const useAuditRun = create<AuditRun | null>(() => null);

useSession.subscribe(() => {
  useAuditRun.getState()?.stop();
  useAuditRun.setState(null, true);
});

function advance(run: AuditRun, line: AuditLine): AuditRun {
  if (line.type === 'start') return { ...run, total: line.total };
  if (line.type === 'end') return { ...run, unaccounted: line.unaccounted, stage: 'done' };
  if (line.type === 'gap') {
    const gap = line.from === line.to ? `${line.from}` : `${line.from}–${line.to}`;
    return { ...run, gaps: [...run.gaps, gap].slice(0, LISTED) };
  }
  const { match, finding } = line;
  const counted = { ...run, audited: run.audited + 1 };
  if (!finding) return counted;
  return {
    ...counted,
    failed: run.failed + 1,
    failures: [...run.failures, { match, finding }].slice(0, LISTED),
  };
}

export async function startAudit(filter: Values): Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;
  const stop = (): void => stopping.abort();
  const update = (change: (run: AuditRun) => AuditRun): void =>
    useAuditRun.setState((run) => (run?.stop === stop ? change(run) : run), true);
  const counts = { total: 0, audited: 0, failed: 0, unaccounted: 0 };
  useAuditRun.setState({ stage: 'running', filter, ...counts, failures: [], gaps: [], stop }, true);
  try {
    for await (const lines of askLines<AuditLine>(`/audit${makeQuery(filter)}`, { body: {}, signal }))
      update((run) => lines.reduce(advance, run));
  } catch (error) {
    if (!signal.aborted) update((run) => ({ ...run, error }));
  }
  update((run) => (run.stage === 'running' ? { ...run, stage: 'stopped' } : run));
}
