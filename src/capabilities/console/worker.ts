// The tasks of the audit thread. Tinypool calls them by name.

import type { InputFile, Report } from '../../verify/index.js';
import { type Ruling, settle, settleOffline } from './dispute.js';
import { type Case, examine } from './examine.js';
import type { Inspection } from './protocol.js';
import type { AuditResult } from './store/results.js';
import { eventsOf } from './stored-log.js';
import { timelineOf } from './timeline.js';

export function wake(_nothing: null): void {}

export async function audit(matter: Case): Promise<AuditResult> {
  return (await examine(matter)).result;
}

export async function inspect(
  matter: Case,
): Promise<Pick<Inspection<Report>, 'report' | 'timeline' | 'events'> & { result: AuditResult }> {
  const { rows, report, result } = await examine(matter);
  const events = eventsOf(rows.filter(({ state }) => state));
  return { result, report, events, timeline: timelineOf(rows) };
}

export function dispute({
  matter,
  files,
}: {
  matter: Case | undefined;
  files: InputFile[];
}): Promise<Ruling> {
  return matter ? settle(matter, files) : settleOffline(files);
}
