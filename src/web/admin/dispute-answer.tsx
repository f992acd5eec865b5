import { Fragment, type ReactNode } from 'react';
import { phrase } from '../../api/audit-wording/phrase.js';
import type { Difference, Dispute } from '../../api/dispute.js';
import { useText } from '../i18n.js';
import { useMessage } from '../report/messages.js';
import { CopyButton } from '../ui/copy-button.js';
import { Notice } from '../ui/notice.js';
import { MatchLink, Players } from './parts.js';
import { consoleText } from './text/console-text.js';
import { matchText } from './text/match-text.js';
import { VerdictPanel } from './verdict-panel.js';
import { useWords } from './words.js';

function useSummary({ finding, report }: Dispute): string[] {
  const say = useMessage();
  if (finding || !report) return [];
  return [say('summary', report.summary), ...report.missing.map((missing) => say('missing', missing))];
}

/** The answer as text, for a reply to the player. */
function useReply(dispute: Dispute): string {
  const [t, common, words, say] = [useText(matchText), useText(consoleText), useWords(), useMessage()];
  const { answer, match, finding, difference, ruling, report } = dispute;
  const versions = difference ? [difference.server, difference.player] : [];
  const lines = [
    match && common('match', { number: String(match.number) }),
    words.phrases({ code: answer }),
    ruling && `${words.phrases(phrase('on-act', { seq: ruling.seq }))}: ${words.phrases(ruling.act)}`,
    ruling && words.phrases({ code: ruling.code }),
    difference && t('differs', { seq: String(difference.seq) }),
    ...versions.map(({ file, phrases }) => `${file}: ${words.phrases(phrases)}`),
    ...(finding ? words.facts(finding) : []).map(({ label, text }) => `${label}: ${text}`),
    ...useSummary(dispute),
    ...(report?.warnings ?? []).map((warning) => say('warning', warning)),
    report?.limits && say('limits', report.limits),
  ];
  return lines.filter(Boolean).join('\n');
}

function Versions({ difference: { seq, server, player } }: { difference: Difference }): ReactNode {
  const t = useText(matchText);
  const words = useWords();
  return (
    <div className="versions">
      <b>{t('differs', { seq: String(seq) })}</b>
      <dl>
        {[server, player].map(({ file, phrases }) => (
          <Fragment key={file}>
            <dt className="muted small">{file}</dt>
            <dd>{words.phrases(phrases)}</dd>
          </Fragment>
        ))}
      </dl>
    </div>
  );
}

export function DisputeAnswer({ dispute, showsMatch }: { dispute: Dispute; showsMatch: boolean }): ReactNode {
  const t = useText(matchText);
  const words = useWords();
  const [summary, reply] = [useSummary(dispute), useReply(dispute)];
  const { answer, match, finding, difference, ruling, report } = dispute;
  const compared = report?.files.filter(({ kind }) => kind !== 'ignored').map(({ name }) => name);
  return (
    <VerdictPanel
      verdict={finding || !report ? 'failed' : report.verdict}
      headline={words.phrases({ code: answer })}
      finding={finding}
      report={report}
    >
      {ruling && (
        <Notice tone={ruling.code === 'act-forged' ? 'bad' : 'info'}>
          <p>
            {words.phrases(phrase('on-act', { seq: ruling.seq }))}: {words.phrases(ruling.act)}
          </p>
          <b>{words.phrases({ code: ruling.code })}</b>
        </Notice>
      )}
      {difference && <Versions difference={difference} />}
      {summary.length > 0 && <p>{summary.join(' ')}</p>}
      {compared && <p className="muted small">{t('compared', { files: compared.join(', ') })}</p>}
      <div className="row spread">
        {match && showsMatch && (
          <p>
            <MatchLink number={match.number} />: <Players match={match} />
          </p>
        )}
        <CopyButton text={reply} label={t('copyAnswer')} />
      </div>
    </VerdictPanel>
  );
}
