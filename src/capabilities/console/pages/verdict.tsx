import type { ReactNode } from 'react';
import type { Report, Verdict } from '../../../verify/index.js';
import { Seal } from '../../../web/report/verdict.js';
import { Notice } from '../../../web/ui/notice.js';
import type { Finding } from '../protocol.js';
import { FindingFacts } from './parts.js';

interface RulingProps {
  readonly verdict: Verdict;
  readonly headline: string;
  readonly finding: Finding | null;
  readonly report: Report | null;
  readonly children?: ReactNode;
}

/** A verdict with the first bad event, the verifier's warnings, and what the dice can never show. */
export function Ruling({ verdict, headline, finding, report, children }: RulingProps): ReactNode {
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
      {report?.warnings.map(({ text }) => (
        <Notice key={text} tone="warn">
          {text}
        </Notice>
      ))}
      {children}
      {report?.limits && <p className="muted small">{report.limits.text}</p>}
    </div>
  );
}
