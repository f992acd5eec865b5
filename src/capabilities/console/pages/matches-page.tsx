import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'wouter';
import { ErrorNotice, Notice } from '../../../web/ui/notice.js';
import { useAction } from '../../../web/ui/use-action.js';
import { type AuditedMatch, type MatchPage, makeQuery } from '../protocol.js';
import { download, useAnswer } from './api.js';
import { FilterForm, useFilter } from './filter-form.js';
import {
  Heading,
  Loaded,
  MatchLink,
  moment,
  OlderLink,
  Players,
  stateOf,
  Table,
  VerdictBadge,
} from './parts.js';

const EXPORTS = { csv: 'CSV', jsonl: 'JSON Lines' };

function MatchRow({ match }: { match: AuditedMatch }): ReactNode {
  const { number, createdAt, variant, length, dice, score, audit } = match;
  return (
    <tr>
      <td>
        <MatchLink number={number} />
      </td>
      <td>
        <VerdictBadge audit={audit} />
      </td>
      <td>
        <Players match={match} />
      </td>
      <td>
        {score.white}–{score.black} of {length}
      </td>
      <td>
        {variant}, {dice}
      </td>
      <td>{stateOf(match)}</td>
      <td>{moment(createdAt)}</td>
    </tr>
  );
}

function Results({ page: { matches, next, deleted, similarNames } }: { page: MatchPage }): ReactNode {
  const filter = useFilter();
  const saving = useAction();
  return (
    <>
      {deleted.length > 0 && (
        <Notice tone="bad">
          An audit found that these matches were deleted from the database: {deleted.join(', ')}.
        </Notice>
      )}
      {matches.length === 0 ? (
        <div className="row" role="status">
          No match was found. {similarNames.length > 0 && 'Names that begin alike:'}
          {similarNames.map((player) => (
            <Link key={player} href={`/${makeQuery({ ...filter, player })}`}>
              {player}
            </Link>
          ))}
        </div>
      ) : (
        <div className="stack">
          <div className="row end">
            <Link className="button compact" href={`/audit${makeQuery(filter)}`}>
              Audit these
            </Link>
            <Link className="button compact" href={`/dice${makeQuery(filter)}`}>
              Their dice
            </Link>
            {Object.entries(EXPORTS).map(([format, label]) => (
              <button
                key={format}
                type="button"
                className="button compact"
                disabled={saving.isPending}
                onClick={() =>
                  saving.run(() =>
                    download(`/export${makeQuery({ ...filter, format })}`, `matches.${format}`),
                  )
                }
              >
                <Download /> {label}
              </button>
            ))}
          </div>
          <ErrorNotice error={saving.error} />
          <Table
            label="Matches found"
            headings={['Match', 'Verdict', 'White and black', 'Score', 'Game', 'State', 'Created']}
          >
            {matches.map((match) => (
              <MatchRow key={match.number} match={match} />
            ))}
          </Table>
          <OlderLink next={next} />
        </div>
      )}
    </>
  );
}

export function MatchesPage(): ReactNode {
  const [query] = useSearchParams();
  const answer = useAnswer<MatchPage>(
    `/matches${makeQuery({ ...useFilter(), before: query.get('before') ?? '' })}`,
  );
  return (
    <>
      <Heading title="Matches" />
      <FilterForm action="Find" onSubmit={(_, isSame) => isSame && answer.mutate()} />
      <Loaded answer={answer}>{(page) => <Results page={page} />}</Loaded>
    </>
  );
}
