import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Inspection } from '../../api/audit.js';
import { useText } from '../i18n.js';
import { ErrorNotice } from '../ui/notice.js';
import { useAction } from '../ui/use-action.js';
import { AbortButton } from './abort.js';
import { download, useAnswer } from './api.js';
import { DisputeDesk } from './dispute.js';
import { Games } from './games.js';
import { Heading, Loaded, moment, Players } from './parts.js';
import { frameText } from './text/frame-text.js';
import { matchText } from './text/match-text.js';
import { Timeline } from './timeline.js';
import { VerdictPanel } from './verdict-panel.js';
import { useWords } from './words.js';

function Files({ match, names }: { match: number; names: readonly string[] }): ReactNode {
  const { run, error } = useAction();
  return (
    <>
      <div className="row files">
        {names.map((name) => (
          <button
            key={name}
            type="button"
            className="button compact"
            onClick={() => run(() => download(`/matches/${match}/files/${name}`, name))}
          >
            <Download /> {name}
          </button>
        ))}
      </div>
      <ErrorNotice error={error} />
    </>
  );
}

function Inspected({
  inspection,
  reload,
}: {
  inspection: Inspection;
  reload(): Promise<unknown>;
}): ReactNode {
  const t = useText(matchText);
  const frame = useText(frameText);
  const words = useWords();
  const { match, report, timeline, events, files } = inspection;
  const { number, variant, length, dice, score, createdAt, audit } = match;
  const isOver = match.state === 'ended';
  const facts = [
    t('scoreOf', { ...score, length }),
    words.value(variant),
    t('diceAre', { dice: words.value(dice) }),
    words.state(match),
    t('createdAt', { at: moment(createdAt) }),
  ];
  return (
    <>
      <div className="row spread">
        <Heading title={frame('match', { number: String(number) })}>
          <Players match={match} />, {facts.join(' · ')}
        </Heading>
        {!isOver && <AbortButton match={number} isDamaged={audit.finding !== null} onAborted={reload} />}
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
          <Files match={number} names={files} />
        </section>
        {isOver && (
          <section className="card stack">
            <h2>{t('playerFiles')}</h2>
            <DisputeDesk match={String(number)} />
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
