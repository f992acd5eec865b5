import { type ReactNode, useMemo } from 'react';
import { INPUT_LIMITS } from '../../verify/input/limits.js';
import type { TournamentReport } from '../../verify/tournament/check.js';
import { shelfInZip } from '../../verify/tournament/download.js';
import type { Failure } from '../../verify/tournament/findings.js';
import { useText } from '../i18n.js';
import { useMessage } from '../report/messages.js';
import { Seal, VerifyError } from '../report/verdict.js';
import { askWorker, Checking } from '../report/verify-aside.js';
import { Notice } from '../ui/notice.js';
import { useOutcome } from '../ui/use-outcome.js';
import { failureText, remarkText } from './finding-text.js';
import { leagueText } from './league/text.js';
import { ActLine } from './parts.js';
import { verdictText } from './verdict-text.js';

function WhatFailed({ failure }: { failure: Failure }): ReactNode {
  const [t, failed, say] = [useText(verdictText), useText(failureText), useMessage()];
  const { code, subject, detail, reason, matchFailure, signedBy } = failure;
  const words = matchFailure
    ? `${matchFailure.file}: ${say('failure', matchFailure)}`
    : reason && say('phrase', reason);
  return (
    <Notice tone="bad">
      <p>
        <b>{subject}</b> {failed(code)}
      </p>
      {words ? <p>{words}</p> : detail && <code>{detail}</code>}
      <p>{t(signedBy.length > 0 ? 'signed' : 'unsigned')}</p>
      {signedBy.length > 0 && <code>{signedBy.join(', ')}</code>}
    </Notice>
  );
}

/** A league's places are within their divisions, so each of those has a line. */
function Places({ standings }: Pick<TournamentReport, 'standings'>): ReactNode {
  const t = useText(leagueText);
  const divisions = [...new Set(standings.map(({ division }) => division))];
  return divisions.map((number = 1) => (
    <p key={number}>
      {divisions.length > 1 && <b>{t('division', { number })}: </b>}
      {standings
        .filter(({ division = 1 }) => division === number)
        .map(({ place, name, moves }) => `${place}. ${name}${moves ? ` (${t(moves)})` : ''}`)
        .join(' · ')}
    </p>
  ));
}

function Findings({ report }: { report: TournamentReport }): ReactNode {
  const [t, remark, say] = [useText(verdictText), useText(remarkText), useMessage()];
  const { matches, proved, standings, acts, remarks, names, keys, receipts, warnings, limits } = report;
  return (
    <>
      <p>
        {t('matches', { count: matches, proved })} {proved < matches && t('addReceipts')}
      </p>
      {limits && <p className="muted">{say('limits', limits)}</p>}
      {[...warnings.entries()].map(([index, warning]) => (
        <Notice key={index} tone="warn">
          <b>{warning.subject}</b> {say('warning', warning)}
        </Notice>
      ))}
      {report.isFinished ? <Places standings={standings} /> : <p>{t('unfinished')}</p>}
      {receipts.length > 0 && (
        <>
          <h3>{t('receipts')}</h3>
          <ul>
            {[...receipts.entries()].map(([index, { subject, file }]) => (
              <li key={index}>
                <b>{subject}</b> <code>{file}</code>
              </li>
            ))}
          </ul>
        </>
      )}
      <h3>{t('onWord')}</h3>
      <ul>
        {[...acts.entries()].map(([index, act]) => (
          <li key={index}>
            {t('organiser')} <ActLine act={act} names={names} />
          </li>
        ))}
        {[...remarks.entries()].map(([index, { code, subject }]) => (
          <li key={index}>
            {remark(code)}: <b>{subject}</b>
          </li>
        ))}
        <li>{t('always')}</li>
        {report.isDrawUnbound && <li>{t('unbound')}</li>}
      </ul>
      <p className="muted small">
        {t('keys')} <code>{keys.join(', ')}</code>
      </p>
    </>
  );
}

interface VerdictProps {
  /** The tournament's download, which is one of the `files`. The others may be receipts. */
  readonly file: File;
  readonly files: readonly File[];
  readonly pins: string;
}

async function check(
  { file, files, pins }: VerdictProps,
  signal: AbortSignal,
): Promise<{ report: TournamentReport }> {
  // Imported here, or the offline file would carry the worker unused.
  const { default: CheckWorker } = await import('./check.worker.ts?worker');
  const added = files.filter((other) => other !== file);
  return { report: await askWorker(new CheckWorker(), { file, added }, pins, signal) };
}

export function TournamentVerdict({ file, files, pins }: VerdictProps): ReactNode {
  const t = useText(verdictText);
  const question = useMemo(() => ({ file, files, pins }), [file, files, pins]);
  const answer = useOutcome(question, check);
  if (!answer) return <Checking label={t('checking')} />;
  const { report, error } = answer;
  if (!report) return <VerifyError error={error} />;
  return (
    <section className="card inlaid stack">
      <h2>
        <bdi>{report.name}</bdi>
      </h2>
      <div className="verdict" data-verdict={report.verdict}>
        <div className="verdict-summary" role="status">
          <Seal verdict={report.verdict} />
          <p>
            {t(report.verdict)} {!report.failure && report.limits?.code === 'classic' && t('onTrust')}
          </p>
        </div>
      </div>
      {report.failure ? <WhatFailed failure={report.failure} /> : <Findings report={report} />}
    </section>
  );
}

export async function isDownload(file: File): Promise<boolean> {
  if (!/\.zip$/i.test(file.name) || file.size > INPUT_LIMITS.downloadBytes) return false;
  return (await shelfInZip(file.name, new Uint8Array(await file.arrayBuffer()))) !== undefined;
}
