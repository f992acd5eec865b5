import { type ReactNode, useEffect, useState } from 'react';
import type { Checker } from '../../../web/extensions.js';
import { useText } from '../../../web/i18n.js';
import { Seal, VerifyError } from '../../../web/report/verdict.js';
import { askWorker, Checking } from '../../../web/report/verify-aside.js';
import { Notice } from '../../../web/ui/notice.js';
import type { TournamentReport } from '../check/check.js';
import { shelfInZip } from '../check/shelf.js';
import CheckWorker from './check.worker.ts?worker';
import { failureText, remarkText } from './finding-text.js';
import { ActLine } from './parts.js';
import { verdictText } from './verdict-text.js';

const LARGEST_BYTES = 2 ** 30;

function Findings({ report }: { report: TournamentReport }): ReactNode {
  const [t, failed, remark] = [useText(verdictText), useText(failureText), useText(remarkText)];
  const { failure, matches, standings, acts, remarks, names, keys } = report;
  if (failure) {
    return (
      <Notice tone="bad">
        <p>
          <b>{failure.subject}</b> {failed(failure.code)}
        </p>
        {failure.detail && <code lang="en">{failure.detail}</code>}
      </Notice>
    );
  }
  return (
    <>
      <p>{t('matches', { count: matches, proved: report.proved })}</p>
      <p>
        {report.isFinished
          ? standings.map(({ place, name }) => `${place}. ${name}`).join(' · ')
          : t('unfinished')}
      </p>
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
      </ul>
      <p className="muted small">
        {t('keys')} <code>{keys.join(', ')}</code>
      </p>
    </>
  );
}

function TournamentVerdict({ file, pins }: { file: File; pins: string }): ReactNode {
  const t = useText(verdictText);
  const [answer, setAnswer] = useState<{ report?: TournamentReport; error?: unknown }>();
  useEffect(() => {
    const unwanted = new AbortController();
    void askWorker<TournamentReport>(new CheckWorker(), { file }, pins, unwanted.signal)
      .then(
        (report) => ({ report }),
        (error) => ({ error }),
      )
      .then((outcome) => unwanted.signal.aborted || setAnswer(outcome));
    return () => unwanted.abort();
  }, [file, pins]);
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
          <p>{t(report.verdict)}</p>
        </div>
      </div>
      <Findings report={report} />
    </section>
  );
}

export const checkerOf: Checker = async (file) => {
  const shelf =
    /\.zip$/i.test(file.name) &&
    file.size <= LARGEST_BYTES &&
    (await shelfInZip(file.name, new Uint8Array(await file.arrayBuffer())));
  return shelf ? ({ pins }) => <TournamentVerdict key={pins} file={file} pins={pins} /> : undefined;
};
