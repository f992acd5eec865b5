import type { ReactNode } from 'react';
import type { SWRResponse } from 'swr';
import { Link, useLocation, useSearchParams } from 'wouter';
import { ErrorNotice, Loading } from '../../../web/ui/notice.js';
import { PlayerName } from '../../../web/ui/player-name.js';
import { useTitle } from '../../../web/ui/shell.js';
import { type Audit, type Finding, makeQuery, type StoredMatch } from '../protocol.js';

export const count = (number: number): string => number.toLocaleString('en');
export const moment = (iso: string | null): string => iso?.slice(0, 19).replace('T', ' ') ?? '';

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

export function Table({
  label,
  headings,
  children,
}: {
  label: string;
  headings: readonly string[];
  children: ReactNode;
}): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be within reach of the keyboard
    <section className="ledger" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </section>
  );
}

/** Pages are part of the address, so Back returns to the one before. */
export function OlderLink({ next }: { next: number | null }): ReactNode {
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
        Older
      </Link>
    </p>
  );
}

export function MatchLink({ number }: { number: number }): ReactNode {
  return <Link href={`/matches/${number}`}>Match {number}</Link>;
}

export function Players({ match: { white, black } }: { match: StoredMatch }): ReactNode {
  return (
    <>
      <PlayerName player={white} /> and {black ? <PlayerName player={black} /> : 'nobody'}
    </>
  );
}

export function stateOf({ state, endReason }: StoredMatch): string {
  return endReason && endReason !== 'score' ? `${state}: ${endReason}` : state;
}

export function VerdictBadge({ audit }: { audit: Audit | null }): ReactNode {
  return (
    <span className="badge" data-tone={audit ? (audit.verdict === 'failed' ? 'bad' : 'good') : 'info'}>
      {audit?.verdict ?? 'unaudited'}
    </span>
  );
}

export function FindingFacts({
  finding: { subject, game, text, expected, actual },
}: {
  finding: Finding;
}): ReactNode {
  return (
    <dl className="facts">
      <dt>Where</dt>
      <dd>
        {subject}
        {game !== null && !subject.includes('game') && `, in game ${game}`}
      </dd>
      <dt>What</dt>
      <dd>{text}</dd>
      <dt>Expected</dt>
      <dd>
        <code>{expected}</code>
      </dd>
      <dt>Found</dt>
      <dd>
        <code>{actual}</code>
      </dd>
    </dl>
  );
}
