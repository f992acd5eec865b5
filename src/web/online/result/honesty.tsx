import './result.css';
import { ArrowDown, Download } from 'lucide-react';
import { type ReactNode, useDeferredValue } from 'react';
import type { MatchClient } from '../../../sdk/match-client.js';
import { useText } from '../../i18n.js';
import { ReportDetails } from '../../report/report-details.js';
import { reportText } from '../../report/text.js';
import { Seal, Verdict, VerifyError } from '../../report/verdict.js';
import { Checking } from '../../report/verify-aside.js';
import { CopyButton } from '../../ui/copy-button.js';
import { ProofLink } from '../../ui/proof-mark.js';
import { saveFile } from '../../ui/save-file.js';
import { ByHand } from './by-hand.js';
import { type EvidenceSource, evidenceOfClient } from './evidence.js';
import { OtherReceipts } from './other-receipts.js';
import { resultText } from './text.js';
import { useEvidence } from './use-evidence.js';

/** The verdict in a word, leading down to the whole of it. */
export function VerdictLink({ client }: { client: MatchClient }): ReactNode {
  const t = useText(resultText);
  const verdictName = useText(reportText);
  const { report, error } = useEvidence(evidenceOfClient(client));
  if (!report) return error ? <VerifyError error={error} /> : <Checking label={t('checking')} />;
  return (
    <a href="#honesty" className="verdict-link" data-verdict={report.verdict}>
      <Seal verdict={report.verdict} />
      <span>
        <strong>{verdictName(report.verdict)}</strong>
        {t('seeVerdict')}
      </span>
      <ArrowDown />
    </a>
  );
}

/** The verdict as the mark by the board, which leads down to it too. */
export function VerdictMark({ client }: { client: MatchClient }): ReactNode {
  const verdictName = useText(reportText);
  const { report } = useEvidence(evidenceOfClient(client));
  return report && <ProofLink state={report.verdict} label={verdictName(report.verdict)} href="#honesty" />;
}

export function Honesty({ client }: { client: MatchClient }): ReactNode {
  return <HonestyControl source={evidenceOfClient(client)} />;
}

export function HonestyControl({ source }: { source: EvidenceSource }): ReactNode {
  const t = useText(resultText);
  const evidence = useEvidence(source);
  const { files, report, error } = evidence;
  const { seat, password } = source;
  // The replay and the charts are slow to draw, so the verdict is shown first.
  const detailed = useDeferredValue(report);
  return (
    <section id="honesty" className="page honesty" aria-labelledby="honesty-title">
      <div className="card inlaid stack">
        <h2 id="honesty-title">{t('honesty')}</h2>
        <div className="honesty-columns">
          {report ? (
            <Verdict report={report} />
          ) : error ? (
            <VerifyError error={error} />
          ) : (
            <Checking label={t('checking')} />
          )}
          <div className="stack">
            {password && files?.some(({ kind }) => kind === 'archive') && (
              <div className="field">
                <h3 className="label">{t('password')}</h3>
                <div className="password">
                  <code>{password}</code>
                  <CopyButton text={password} className="button compact" />
                </div>
                <p className="muted small">{t('needs7Zip')}</p>
              </div>
            )}
            <div className="field">
              <h3 className="label">{t('files')}</h3>
              <div className="row">
                {files?.map(({ kind, game = 0, name, bytes }) => (
                  <button
                    key={name}
                    type="button"
                    className="button compact"
                    title={name}
                    onClick={() => saveFile(name, bytes)}
                  >
                    <Download />
                    {t(`file-${kind}`, { game })}
                  </button>
                ))}
              </div>
              <p className="muted small">{t('filesExplained')}</p>
            </div>
            {seat && <OtherReceipts evidence={evidence} />}
          </div>
        </div>
        {report && files && password && <ByHand report={report} files={files} />}
      </div>
      {detailed && <ReportDetails report={detailed} bottom={seat ?? 'white'} />}
    </section>
  );
}
