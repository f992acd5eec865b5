import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'wouter';
import { type MatchPage, makeQuery } from '../../api/admin.js';
import type { AuditedMatch } from '../../api/audit.js';
import { useText } from '../i18n.js';
import { ActionButton } from '../ui/form.js';
import { Notice } from '../ui/notice.js';
import { download, useAnswer } from './api.js';
import { FilterForm, useFilter } from './filter-form.js';
import {
  formatTime,
  Heading,
  ListTable,
  Loaded,
  MatchLink,
  OlderLink,
  Players,
  VerdictBadge,
} from './parts.js';
import { consoleText } from './text/console-text.js';
import { matchText } from './text/match-text.js';
import { useWords } from './words.js';

const EXPORTS = { csv: 'CSV', jsonl: 'JSON Lines' };
const HEADINGS = ['match', 'verdict', 'players', 'score', 'game', 'state', 'created'] as const;

function MatchRow({ match }: { match: AuditedMatch }): ReactNode {
  const t = useText(matchText);
  const words = useWords();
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
      <td>{t('scoreOf', { ...score, length })}</td>
      <td>
        {words.value(variant)}, {words.value(dice)}
      </td>
      <td>{words.state(match)}</td>
      <td>{formatTime(createdAt)}</td>
    </tr>
  );
}

function Results({ page: { matches, next, deleted, similarNames } }: { page: MatchPage }): ReactNode {
  const t = useText(matchText);
  const filter = useFilter();
  return (
    <>
      {deleted.length > 0 && <Notice tone="bad">{t('wereDeleted', { numbers: deleted.join(', ') })}</Notice>}
      {(matches.length === 0 || similarNames.length > 0) && (
        <div className="row" role="status">
          {matches.length === 0 && t('noneFound')} {similarNames.length > 0 && t('similarNames')}
          {similarNames.map((player) => (
            <Link key={player} href={`/matches${makeQuery({ ...filter, player })}`}>
              {player}
            </Link>
          ))}
        </div>
      )}
      {matches.length > 0 && (
        <div className="stack">
          <div className="row end">
            <Link className="button compact" href={`/audit${makeQuery(filter)}`}>
              {t('auditThese')}
            </Link>
            <Link className="button compact" href={`/dice${makeQuery(filter)}`}>
              {t('theirDice')}
            </Link>
            {Object.entries(EXPORTS).map(([format, label]) => (
              <ActionButton
                key={format}
                onClick={() => download(`/export${makeQuery({ ...filter, format })}`, `matches.${format}`)}
              >
                <Download /> {label}
              </ActionButton>
            ))}
          </div>
          <ListTable label={t('matchesFound')} headings={HEADINGS.map((heading) => t(heading))}>
            {matches.map((match) => (
              <MatchRow key={match.number} match={match} />
            ))}
          </ListTable>
          <OlderLink next={next} />
        </div>
      )}
    </>
  );
}

export function MatchesPage(): ReactNode {
  const t = useText(matchText);
  const common = useText(consoleText);
  const [query] = useSearchParams();
  const answer = useAnswer<MatchPage>(
    `/matches${makeQuery({ ...useFilter(), before: query.get('before') ?? '' })}`,
  );
  return (
    <>
      <Heading title={common('matches')} />
      <FilterForm action={t('find')} onSubmit={(_, isSame) => isSame && answer.mutate()} />
      <Loaded answer={answer}>{(page) => <Results page={page} />}</Loaded>
    </>
  );
}
