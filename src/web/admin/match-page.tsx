import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Inspection } from '../../api/audit.js';
import { useText } from '../i18n.js';
import { DialogButton } from '../ui/dialog.js';
import { ActionButton } from '../ui/form.js';
import { Notice } from '../ui/notice.js';
import { ReasonForm } from '../ui/reason-form.js';
import { ask, download, useAnswer } from './api.js';
import { DisputeForm } from './dispute.js';
import { Games } from './games.js';
import { formatTime, Heading, Loaded, Players } from './parts.js';
import { consoleText } from './text/console-text.js';
import { matchText } from './text/match-text.js';
import { Timeline } from './timeline.js';
import { VerdictPanel } from './verdict-panel.js';
import { useWords } from './words.js';

function Inspected({
  inspection,
  reload,
}: {
  inspection: Inspection;
  reload(): Promise<unknown>;
}): ReactNode {
  const t = useText(matchText);
  const common = useText(consoleText);
  const words = useWords();
  const { match, report, timeline, events, files } = inspection;
  const { number, variant, length, dice, score, createdAt, audit } = match;
  const isOver = match.state === 'ended';
  const abort = (reason: string): Promise<unknown> =>
    ask(`/matches/${number}/abort`, { body: { reason } }).then(reload);
  const facts = [
    t('scoreOf', { ...score, length }),
    words.value(variant),
    t('diceAre', { dice: words.value(dice) }),
    words.state(match),
    t('createdAt', { at: formatTime(createdAt) }),
  ];
  return (
    <>
      <div className="row spread">
        <Heading title={common('match', { number: String(number) })}>
          <Players match={match} />, {facts.join(' · ')}
        </Heading>
        {!isOver && (
          <DialogButton
            label={t('abortMatch')}
            title={t('abortTitle', { match: String(number) })}
            className="button danger"
          >
            <ReasonForm action={t('abort')} label={t('abortReason')} isDangerous onSubmit={abort}>
              <p>{t('abortMeans')}</p>
              {audit.finding && <Notice tone="warn">{t('abortDamaged')}</Notice>}
            </ReasonForm>
          </DialogButton>
        )}
      </div>
      <div className={isOver ? 'halves' : undefined}>
        <section className="card stack">
          <h2>{t('serverRecord')}</h2>
          <VerdictPanel
            verdict={audit.verdict}
            headline={t(audit.finding ? 'failed' : isOver ? 'passed' : 'passedSoFar')}
            finding={audit.finding}
            report={report}
          />
          <div className="row files">
            {files.map((name) => (
              <ActionButton key={name} onClick={() => download(`/matches/${number}/files/${name}`, name)}>
                <Download /> {name}
              </ActionButton>
            ))}
          </div>
        </section>
        {isOver && (
          <section className="card stack">
            <h2>{t('playerFiles')}</h2>
            <DisputeForm match={String(number)} />
          </section>
        )}
      </div>
      <Games key={audit.finding?.seq} events={events} finding={audit.finding} />
      <Timeline items={timeline} badSeq={audit.finding?.seq ?? null} />
    </>
  );
}

export function MatchPage({ reference }: { reference: string }): ReactNode {
  const answer = useAnswer<Inspection>(`/matches/${encodeURIComponent(reference)}`);
  return (
    <Loaded answer={answer}>
      {(inspection) => <Inspected inspection={inspection} reload={() => answer.mutate()} />}
    </Loaded>
  );
}
