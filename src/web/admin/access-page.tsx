import type { ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import { ACTIONS, type AccessPage as Entries, makeQuery, OUTCOME_FILTERS } from '../../api/admin.js';
import { useText } from '../i18n.js';
import { useAnswer } from './api.js';
import { DAYS, type Field, FilterForm, useFilter } from './filter-form.js';
import { formatTime, Heading, ListTable, Loaded, MatchLink, OlderLink } from './parts.js';
import { overviewText } from './text/overview-text.js';
import { useWords } from './words.js';

const HEADINGS = ['time', 'admin', 'action', 'match', 'outcome', 'askedFor', 'address'] as const;

function Entry({ entry }: { entry: Entries['entries'][number] }): ReactNode {
  const words = useWords();
  const { at, admin, address, action, match, detail } = entry;
  const outcome = entry.outcome ?? 'unknown';
  const isRefusal = !OUTCOME_FILTERS.some((known) => known === outcome);
  return (
    <tr>
      <td>{formatTime(at)}</td>
      <td>{admin}</td>
      <td>{words.value(action)}</td>
      <td>{match !== null && <MatchLink number={match} />}</td>
      <td>
        <span className="badge" data-tone={isRefusal ? 'bad' : outcome === 'done' ? 'good' : 'info'}>
          {isRefusal ? `${words.value('refused')}: ${words.value(outcome)}` : words.value(outcome)}
        </span>
      </td>
      <td className="prose">{words.request(detail)}</td>
      <td>{address}</td>
    </tr>
  );
}

export function AccessPage(): ReactNode {
  const t = useText(overviewText);
  const [query] = useSearchParams();
  const fields: Field[] = [
    { name: 'admin' },
    { name: 'match', type: 'number' },
    { name: 'action', options: ACTIONS },
    { name: 'outcome', options: OUTCOME_FILTERS },
    ...DAYS,
  ];
  const answer = useAnswer<Entries>(
    `/access-log${makeQuery({ ...useFilter(fields), before: query.get('before') ?? '' })}`,
  );
  return (
    <>
      <Heading title={t('accessTitle')}>{t('accessHow')}</Heading>
      <FilterForm fields={fields} action={t('show')} onSubmit={(_, isSame) => isSame && answer.mutate()} />
      <Loaded answer={answer}>
        {({ entries, next }) =>
          entries.length === 0 ? (
            <p role="status">{t('noRequests')}</p>
          ) : (
            <>
              <ListTable label={t('requests')} headings={HEADINGS.map((heading) => t(heading))}>
                {entries.map((entry) => (
                  <Entry key={entry.id} entry={entry} />
                ))}
              </ListTable>
              <OlderLink next={next} />
            </>
          )
        }
      </Loaded>
    </>
  );
}
