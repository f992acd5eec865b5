// The tasks of the audit thread. Piscina calls them by name. Whatever grows with a match is done here,
// down to reading the request and writing the answer, and crosses to the main thread as bytes.

import type { Inspection } from '../../../api/audit.js';
import type { Refusal } from '../../../game/protocol/index.js';
import { type Pointer, pointerIn, readPlayerFiles } from './dispute/player-files.js';
import { type Settlement, settle, settleDeleted, settleOffline } from './dispute/settle.js';
import { type Case, examine } from './examine.js';
import type { AuditResult } from './store/results.js';
import { eventsOf } from './stored-log.js';
import { timelineOf } from './timeline.js';

type Refused = { readonly refusal: Refusal };

/** An answer for the admin, and the audit that was made on the way. */
export type Answer = ({ readonly json: Uint8Array } | Refused) & { readonly result?: AuditResult };

/** What the main thread needs to know of a request for a dispute. */
export interface Complaint {
  readonly match: string | undefined;
  readonly event: number | undefined;
  readonly names: readonly string[];
  readonly pointer: Pointer;
}

function answerOf(answer: Inspection | Settlement): Answer {
  return 'refusal' in answer ? answer : { json: new TextEncoder().encode(JSON.stringify(answer)) };
}

export async function audit(matter: Case): Promise<AuditResult> {
  return (await examine(matter)).result;
}

export async function inspect({
  matter,
  match,
  files,
}: { matter: Case; match: Omit<Inspection['match'], 'audit'> } & Pick<Inspection, 'files'>): Promise<Answer> {
  const { rows, report, result } = await examine(matter);
  const events = eventsOf(rows.filter(({ state }) => state));
  const timeline = timelineOf(rows);
  return {
    ...answerOf({ match: { ...match, audit: result.audit }, report, events, timeline, files }),
    result,
  };
}

export async function readComplaint(body: Blob): Promise<Complaint | Refused> {
  const sent = await readPlayerFiles(body);
  return 'refusal' in sent
    ? sent
    : { match: sent.match, event: sent.event, names: sent.names, pointer: pointerIn(sent) };
}

export async function dispute({ body, matter }: { body: Blob; matter: Case | undefined }): Promise<Answer> {
  const sent = await readPlayerFiles(body);
  if ('refusal' in sent) return sent;
  if (!matter) return answerOf(await settleOffline(sent));
  const examination = await examine(matter);
  return { ...answerOf(await settle(matter, examination, sent)), result: examination.result };
}

export async function disputeDeleted({
  body,
  id,
  pinnedKeys,
}: { body: Blob; id: string } & Pick<Case, 'pinnedKeys'>): Promise<Answer | undefined> {
  const sent = await readPlayerFiles(body);
  const settled = 'refusal' in sent ? sent : await settleDeleted(sent, id, pinnedKeys);
  return settled && answerOf(settled);
}
