import { ArrowDown, Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MatchClient } from '../../client/match-client.js';
import { useText } from '../i18n.js';
import { ReportDetails } from '../report/report-details.js';
import { reportText } from '../report/text.js';
import { Seal, Verdict, VerifyError } from '../report/verdict.js';
import { CopyButton } from '../ui/copy-button.js';
import { Loading } from '../ui/notice.js';
import { saveFile } from '../ui/save-file.js';
import { onlineText } from './text.js';
import { useEvidence } from './use-evidence.js';

/** The verdict in a word, leading down to the whole of it. */
export function VerdictLink({ client }: { client: MatchClient }): ReactNode {
  const t = useText(onlineText);
  const verdictName = useText(reportText);
  const { report, error } = useEvidence(client);
  if (!report) return error ? <VerifyError error={error} /> : <Loading>{t('checking')}</Loading>;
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

export function Honesty({ client }: { client: MatchClient }): ReactNode {
  const t = useText(onlineText);
  const { files, report, error } = useEvidence(client);
  const { seat, state, archives } = client.view;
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
            <Loading>{t('checking')}</Loading>
          )}
          <div className="stack">
            {state.password && archives.length > 0 && (
              <div className="field">
                <h3 className="label">{t('password')}</h3>
                <div className="password">
                  <code>{state.password}</code>
                  <CopyButton text={state.password} className="button compact" />
                </div>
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
            </div>
          </div>
        </div>
      </div>
      {report && <ReportDetails report={report} bottom={seat ?? 'white'} />}
    </section>
  );
}
