import type { ReactNode } from 'react';
import type { Finding } from '../../api/audit.js';
import type { Report, Verdict } from '../../verify/index.js';
import { useMessage } from '../report/messages.js';
import { Seal } from '../report/verdict.js';
import { Notice } from '../ui/notice.js';
import { FindingFacts } from './parts.js';

interface VerdictPanelProps {
  readonly verdict: Verdict;
  readonly headline: string;
  readonly finding: Finding | null;
  readonly report: Report | null;
  readonly children?: ReactNode;
}

/** A verdict with the first bad event, the verifier's warnings, and what the dice can never show. */
export function VerdictPanel({ verdict, headline, finding, report, children }: VerdictPanelProps): ReactNode {
  const say = useMessage();
  return (
    <div className="stack tight verdict" data-verdict={verdict}>
      <div className="verdict-summary" role="status">
        <Seal verdict={verdict} />
        <p>{headline}</p>
      </div>
      {finding && (
        <Notice tone="bad">
          <FindingFacts finding={finding} />
        </Notice>
      )}
      {report?.warnings.map((warning) => (
        <Notice key={warning.text} tone="warn">
          {say('warning', warning)}
        </Notice>
      ))}
      {children}
      {report?.limits && <p className="muted small">{say('limits', report.limits)}</p>}
    </div>
  );
}
