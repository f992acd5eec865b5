import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { ReportList } from '../../../api/moderation.js';
import type { Rivalries } from '../../../api/ratings.js';
import type { SeatedPlayer } from '../../../game/protocol/index.js';
import { opponentOf } from '../../../game/rules/index.js';
import { useText } from '../../i18n.js';
import { ActionButton } from '../../ui/form.js';
import { PlayerName } from '../../ui/player-name.js';
import { ask, useAnswer } from '../api.js';
import { formatTime, Heading, ListTable, Loaded, MatchLink } from '../parts.js';
import { moderationText } from './text.js';

function Named({ player }: { player: SeatedPlayer }): ReactNode {
  const name = <PlayerName player={player} />;
  return player.member ? <Link href={`/members?q=%23${player.member}`}>{name}</Link> : name;
}

function OddPairs(): ReactNode {
  const t = useText(moderationText);
  const headings = (['pair', 'played', 'firstWon', 'expected', 'forfeited'] as const).map((heading) =>
    t(heading),
  );
  return (
    <section className="stack tight">
      <h2>{t('oddPairs')}</h2>
      <p className="muted">{t('oddLead')}</p>
      <Loaded answer={useAnswer<Rivalries>('/ratings/odd-pairs')}>
        {({ pairs }) =>
          pairs.length === 0 ? (
            <p>{t('noPairs')}</p>
          ) : (
            <ListTable label={t('oddPairs')} headings={headings}>
              {pairs.map(({ members, played, won, expected, forfeited }) => (
                <tr key={members.map(({ number }) => number).join()}>
                  <td className="row">
                    {members.map(({ number, name }) => (
                      <Named
                        key={number}
                        player={{ name: name ?? `#${number}`, bot: false, member: number }}
                      />
                    ))}
                  </td>
                  {[played, won, expected.toFixed(1), forfeited].map((value, index) => (
                    <td key={headings[index + 1]}>
                      <span className="column-name">{headings[index + 1]}: </span>
                      {value}
                    </td>
                  ))}
                </tr>
              ))}
            </ListTable>
          )
        }
      </Loaded>
    </section>
  );
}

function Report({
  report,
  onClosed,
}: {
  report: ReportList['reports'][number];
  onClosed(): unknown;
}): ReactNode {
  const t = useText(moderationText);
  const { id, match, seat, chat, createdAt } = report;
  return (
    <section className="card stack tight">
      <h2 className="row">
        <MatchLink number={match.number} /> <Named player={match.white} />{' '}
        {match.black && <Named player={match.black} />}
      </h2>
      <p className="muted">
        {t('reportedBy', { name: match[seat]?.name ?? '', time: formatTime(createdAt) })}
      </p>
      {chat.length === 0 && <p>{t('noChat')}</p>}
      {[...chat.entries()].map(([index, line]) => (
        <p key={index} className="prose">
          <b>
            <bdi>{match[line.seat]?.name}</bdi>
          </b>{' '}
          <bdi>{line.text}</bdi>
        </p>
      ))}
      <div className="row">
        <Link className="button" href={`/performance?match=${match.number}&seat=${opponentOf(seat)}`}>
          {t('levelOf', { name: match[opponentOf(seat)]?.name ?? '' })}
        </Link>
        <ActionButton onClick={() => ask(`/reports/${id}/close`, { body: {} }).then(onClosed)}>
          {t('close')}
        </ActionButton>
      </div>
    </section>
  );
}

export function ReportsPage(): ReactNode {
  const t = useText(moderationText);
  const answer = useAnswer<ReportList>('/reports');
  return (
    <>
      <Heading title={t('reports')}>{t('reportsLead')}</Heading>
      <Loaded answer={answer}>
        {({ reports }) =>
          reports.length === 0 ? (
            <p>{t('noReports')}</p>
          ) : (
            reports.map((report) => (
              <Report key={report.id} report={report} onClosed={() => answer.mutate()} />
            ))
          )
        }
      </Loaded>
      <OddPairs />
    </>
  );
}
