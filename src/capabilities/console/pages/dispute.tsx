import '../../../web/verify/verify.css';
import { base64 } from '@scure/base';
import { type ReactNode, useState } from 'react';
import type { Report } from '../../../verify/index.js';
import { CopyButton } from '../../../web/ui/copy-button.js';
import { ErrorNotice, Loading } from '../../../web/ui/notice.js';
import { useAction } from '../../../web/ui/use-action.js';
import { DropZone } from '../../../web/verify/drop-zone.js';
import { ADMIN_LIMITS, DISPUTE_ANSWERS, type Dispute } from '../protocol.js';
import { askJson } from './api.js';
import { Heading, MatchLink, Players } from './parts.js';
import { Ruling } from './verdict.js';

async function submit(chosen: readonly File[], match: string | undefined): Promise<Dispute<Report>> {
  if (chosen.reduce((bytes, { size }) => bytes + size, 0) > ADMIN_LIMITS.disputeBytes)
    throw new Error(`The files are over ${ADMIN_LIMITS.disputeBytes / 2 ** 20} MiB in all.`);
  const files = await Promise.all(
    chosen.map(async (file) => ({
      name: file.name,
      base64: base64.encode(new Uint8Array(await file.arrayBuffer())),
    })),
  );
  return askJson('/disputes', { body: { match, files } });
}

/** The answer as text, for a reply to the player. */
function replyOf({ answer, match, finding, report }: Dispute<Report>): string {
  const facts = finding
    ? [`At ${finding.subject}: ${finding.text}`, `Expected: ${finding.expected}`, `Found: ${finding.actual}`]
    : [report?.summary.text, ...(report?.missing ?? []).map(({ text }) => text)];
  const warnings = (report?.warnings ?? []).map(({ text }) => text);
  return [
    match && `Match ${match.number}`,
    DISPUTE_ANSWERS[answer],
    ...facts,
    ...warnings,
    report?.limits?.text,
  ]
    .filter(Boolean)
    .join('\n');
}

function Answer({ dispute, showsMatch }: { dispute: Dispute<Report>; showsMatch: boolean }): ReactNode {
  const { answer, match, finding, report } = dispute;
  const verdict = finding || !report ? 'failed' : report.verdict;
  return (
    <Ruling verdict={verdict} headline={DISPUTE_ANSWERS[answer]} finding={finding} report={report}>
      {!finding && report && <p>{[report.summary, ...report.missing].map(({ text }) => text).join(' ')}</p>}
      <p className="muted small">
        Compared:{' '}
        {report?.files
          .filter(({ kind }) => kind !== 'ignored')
          .map(({ name }) => name)
          .join(', ') ?? 'nothing'}
      </p>
      <div className="row spread">
        {match && showsMatch && (
          <p>
            <MatchLink number={match.number} />: <Players match={match} />
          </p>
        )}
        <CopyButton text={replyOf(dispute)} label="Copy the answer" />
      </div>
    </Ruling>
  );
}

/** Without `match`, the files say which match they are of. */
export function DisputeDesk({ match }: { match?: string }): ReactNode {
  const [dispute, setDispute] = useState<Dispute<Report>>();
  const { run, isPending, error } = useAction();
  const settle = (files: File[]): void => {
    if (files.length === 0 || isPending) return;
    setDispute(undefined);
    run(async () => setDispute(await submit(files, match)));
  };
  return (
    <>
      <DropZone onFiles={settle} />
      {isPending && <Loading>Comparing</Loading>}
      <ErrorNotice error={error} />
      {dispute && <Answer dispute={dispute} showsMatch={match === undefined} />}
    </>
  );
}

export function DisputePage(): ReactNode {
  return (
    <>
      <Heading title="Settle a dispute">
        Give the receipt, log or journal that the player sent. The server finds the match and adds its own
        files.
      </Heading>
      <div className="card stack">
        <DisputeDesk />
      </div>
    </>
  );
}
