import { Fragment, type ReactNode } from 'react';
import type { SWRResponse } from 'swr';
import { Link, useLocation, useSearchParams } from 'wouter';
import { makeQuery } from '../../api/admin.js';
import type { Audit, Finding, StoredMatch } from '../../api/audit.js';
import { useText } from '../i18n.js';
import { ErrorNotice, Loading } from '../ui/notice.js';
import { PlayerName } from '../ui/player-name.js';
import { Table } from '../ui/table.js';
import { useTitle } from '../ui/title.js';
import { consoleText } from './text/console-text.js';
import { useWords } from './words.js';

export const formatTime = (iso: string | null): string => iso?.slice(0, 19).replace('T', ' ') ?? '';

export function Heading({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  useTitle(title);
  return (
    <div className="stack tight">
      <h1>{title}</h1>
      {children && <p className="muted">{children}</p>}
    </div>
  );
}

export function Loaded<Data>({
  answer,
  children,
}: {
  answer: SWRResponse<Data>;
  children(data: Data): ReactNode;
}): ReactNode {
  if (answer.error) return <ErrorNotice error={answer.error} />;
  return answer.data ? children(answer.data) : <Loading />;
}

interface ListTableProps {
  readonly label: string;
  readonly headings: readonly string[];
  readonly children: ReactNode;
}

export function ListTable({ label, headings, children }: ListTableProps): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be within reach of the keyboard
    <section className="list-table" aria-label={label} tabIndex={0}>
      <Table headings={headings}>{children}</Table>
    </section>
  );
}

/** Pages are part of the address, so Back returns to the one before. */
export function OlderLink({ next }: { next: number | null }): ReactNode {
  const t = useText(consoleText);
  const [path] = useLocation();
  const [query] = useSearchParams();
  if (next === null) return null;
  return (
    <p>
      <Link
        className="button"
        href={path + makeQuery({ ...Object.fromEntries(query), before: next })}
        onClick={() => scrollTo({ top: 0 })}
      >
        {t('older')}
      </Link>
    </p>
  );
}

export function MatchLink({ number }: { number: number }): ReactNode {
  const t = useText(consoleText);
  return <Link href={`/matches/${number}`}>{t('match', { number: String(number) })}</Link>;
}

export function Players({ match: { white, black } }: { match: StoredMatch }): ReactNode {
  const t = useText(consoleText);
  return (
    <>
      <PlayerName player={white} /> {t('and')} {black ? <PlayerName player={black} /> : t('nobody')}
    </>
  );
}

export function VerdictBadge({ audit }: { audit: Audit | null }): ReactNode {
  const words = useWords();
  return (
    <span className="badge" data-tone={audit ? (audit.verdict === 'failed' ? 'bad' : 'good') : 'info'}>
      {words.value(audit?.verdict ?? 'unaudited')}
    </span>
  );
}

export function FindingFacts({ finding }: { finding: Finding }): ReactNode {
  const words = useWords();
  return (
    <dl className="facts">
      {words.facts(finding).map(({ label, text, isCode }) => (
        <Fragment key={label}>
          <dt>{label}</dt>
          <dd>{isCode ? <code>{text}</code> : text}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
