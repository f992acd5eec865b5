import { type ReactNode, useState } from 'react';
import { useSearch } from 'wouter';
import type { MatchPerformance } from '../../../api/performance.js';
import { addTallies, prOf, type Tally } from '../../../engine/review/performance.js';
import { VARIANTS, type Variant } from '../../../game/rules/index.js';
import { useLanguage, useText } from '../../i18n.js';
import { Dialog } from '../../ui/dialog.js';
import { ErrorNotice, Loading, Notice } from '../../ui/notice.js';
import { PlayerName } from '../../ui/player-name.js';
import { Table } from '../../ui/table.js';
import { formatTime, Heading, ListTable, MatchLink } from '../parts.js';
import { useWords } from '../words.js';
import { MoveTimes, medianMs } from './move-times.js';
import { performanceText } from './text.js';
import { linesOf, type Survey, useSurvey } from './use-survey.js';

function usePr(): (tally: Tally) => string {
  const { format } = new Intl.NumberFormat(useLanguage(), {
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });
  return (tally) => {
    const pr = prOf([tally]);
    return pr === null ? '—' : format(pr);
  };
}

function TotalRow({ label, tallies }: { label: string; tallies: readonly Tally[] }): ReactNode {
  const pr = usePr();
  const total = addTallies(tallies);
  return (
    <tr>
      <th scope="row">{label}</th>
      <td>
        <b>{pr(total)}</b>
      </td>
      <td>{total.decisions}</td>
      <td>{tallies.length}</td>
    </tr>
  );
}

function MatchRow({ played, onShowTimes }: { played: MatchPerformance; onShowTimes(): void }): ReactNode {
  const [t, pr] = [useText(performanceText), usePr()];
  const { match, endedAt, opponent, own, opposing } = played;
  const ms = medianMs(own.moves);
  const small = (text: ReactNode): ReactNode => <span className="muted">{text}</span>;
  const figure = (tally: Tally): ReactNode =>
    t.rich('prOf', { pr: pr(tally), decisions: tally.decisions, small });
  return (
    <tr>
      <td>
        <MatchLink number={match} /> <span className="muted">{formatTime(endedAt)}</span>
      </td>
      <td>
        <span className="column-name">{t('pr')}: </span>
        {figure(own)}
      </td>
      <td>
        <span className="column-name">{t('opponent')}: </span>
        <PlayerName player={opponent} />
      </td>
      <td>
        <span className="column-name">{t('opposingPr')}: </span>
        {figure(opposing)}
      </td>
      <td>
        <span className="column-name">{t('usualTime')}: </span>
        {ms === undefined ? '—' : t('seconds', { seconds: ms / 1000 })}
      </td>
      <td>
        {own.moves.length > 0 && (
          <button type="button" className="button quiet compact" onClick={onShowTimes}>
            {t('showTimes')}
          </button>
        )}
      </td>
    </tr>
  );
}

/** The two games have engines of their own, so their figures are never added up. */
function OfVariant({ survey, variant }: { survey: Survey; variant: Variant }): ReactNode {
  const [t, words] = [useText(performanceText), useWords()];
  const [timed, setTimed] = useState<MatchPerformance>();
  const matches = linesOf(survey, 'match').filter((line) => line.variant === variant);
  const site = linesOf(survey, 'site').filter((line) => line.variant === variant);
  const opposing = matches.flatMap(({ opponent, opposing }) => (opponent.bot ? [] : opposing));
  if (matches.length === 0) return null;
  return (
    <section className="stack">
      <h2 className="variant">{words.value(variant)}</h2>
      <Table className="pr-totals card" headings={[t('who'), t('pr'), t('decisions'), t('matches')]}>
        <TotalRow label={t('player')} tallies={matches.map(({ own }) => own)} />
        <TotalRow label={t('opponents')} tallies={opposing} />
        <TotalRow label={t('site')} tallies={site} />
      </Table>
      <ListTable
        label={words.value(variant)}
        headings={[t('match'), t('pr'), t('opponent'), t('opposingPr'), t('usualTime'), '']}
      >
        {matches.map((played) => (
          <MatchRow key={played.match} played={played} onShowTimes={() => setTimed(played)} />
        ))}
      </ListTable>
      {timed && (
        <Dialog title={t('timesIn', { match: String(timed.match) })} onClose={() => setTimed(undefined)}>
          <MoveTimes moves={timed.own.moves} />
        </Dialog>
      )}
    </section>
  );
}

export default function PerformancePage(): ReactNode {
  const t = useText(performanceText);
  const survey = useSurvey(useSearch());
  const [[start], [end]] = [linesOf(survey, 'start'), linesOf(survey, 'end')];
  if (!start) return survey.isOver ? <ErrorNotice error={survey.error} /> : <Loading />;
  return (
    <>
      <Heading title={t('titleOf', { name: start.player.name })}>{t('lead')}</Heading>
      <Notice>{t('hint')}</Notice>
      {!start.player.member && <p>{t('guest')}</p>}
      {!survey.isOver && (
        <Loading>{t('reviewing', { done: survey.lines.length - 1, total: start.total })}</Loading>
      )}
      {survey.isOver && !end && <Notice tone="warn">{t('cutOff')}</Notice>}
      {start.total === 0 && <p>{t('none')}</p>}
      {VARIANTS.map((variant) => (
        <OfVariant key={variant} survey={survey} variant={variant} />
      ))}
      {linesOf(survey, 'skipped').map(({ match, why }) => (
        <p key={match}>
          <MatchLink number={match} />. {t(why)}
        </p>
      ))}
    </>
  );
}
