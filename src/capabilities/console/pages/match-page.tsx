import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Report } from '../../../verify/index.js';
import { ErrorNotice } from '../../../web/ui/notice.js';
import { useAction } from '../../../web/ui/use-action.js';
import type { Inspection } from '../protocol.js';
import { AbortButton } from './abort.js';
import { download, useAnswer } from './api.js';
import { DisputeDesk } from './dispute.js';
import { Games } from './games.js';
import { Heading, Loaded, moment, Players, stateOf } from './parts.js';
import { Timeline } from './timeline.js';
import { Ruling } from './verdict.js';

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
  inspection: Inspection<Report>;
  reload(): Promise<unknown>;
}): ReactNode {
  const { match, report, timeline, events, files } = inspection;
  const { number, variant, length, dice, score, createdAt, audit } = match;
  const isOver = match.state === 'ended';
  const passed = isOver
    ? "Consistent: the server's rows agree with each other and with the rules. Only a player's receipt can make that a proof."
    : 'Consistent so far. The password and the sequences stay hidden until the match ends.';
  return (
    <>
      <div className="row spread">
        <Heading title={`Match ${number}`}>
          <Players match={match} />, {score.white}–{score.black} of {length} · {variant} · {dice} dice ·{' '}
          {stateOf(match)} · created {moment(createdAt)}
        </Heading>
        {!isOver && <AbortButton match={number} onAborted={reload} />}
      </div>
      <div className={isOver ? 'halves' : undefined}>
        <section className="card stack">
          <h2>The server's record</h2>
          <Ruling
            verdict={audit.verdict}
            headline={audit.finding ? 'Failed: the stored record is damaged or false.' : passed}
            finding={audit.finding}
            report={report}
          />
          <Files match={number} names={files} />
        </section>
        {isOver && (
          <section className="card stack">
            <h2>The player's files</h2>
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
  const answer = useAnswer<Inspection<Report>>(`/matches/${encodeURIComponent(reference)}`);
  return (
    <Loaded answer={answer}>
      {(inspection) => <Inspected inspection={inspection} reload={() => answer.mutate()} />}
    </Loaded>
  );
}
