import { type ReactNode, useState } from 'react';
import { Toggle } from '../../../web/ui/fields.js';
import { formatClock } from '../../../web/ui/format-clock.js';
import type { TimelineItem } from '../protocol.js';
import { Table } from './parts.js';

function Row({
  item: { seq, at, text, signed, clocks },
  isBad,
}: {
  item: TimelineItem;
  isBad: boolean;
}): ReactNode {
  return (
    <tr data-tone={isBad ? 'bad' : undefined}>
      <td>{seq ?? <span className="muted">note</span>}</td>
      <td className="prose">
        {isBad && <span className="badge">first bad event</span>} {text}{' '}
        {signed && (
          <span className="badge" data-tone="info">
            signed
          </span>
        )}
      </td>
      <td>{at !== null && new Date(at).toISOString().slice(11, 23)}</td>
      <td>{clocks && `${formatClock(clocks.white)} / ${formatClock(clocks.black)}`}</td>
    </tr>
  );
}

export function Timeline({
  items,
  badSeq,
}: {
  items: readonly TimelineItem[];
  badSeq: number | null;
}): ReactNode {
  const [showsPlay, setShowsPlay] = useState(false);
  // When the bad event is one that was deleted, the mark goes on the next.
  const bad = badSeq === null ? undefined : items.find(({ seq }) => seq !== null && seq >= badSeq);
  return (
    <section className="card stack">
      <div className="row spread">
        <h2>Timeline</h2>
        <Toggle label="Every roll and move" checked={showsPlay} onChange={setShowsPlay} />
      </div>
      <Table label="Events and notes" headings={['Event', 'What happened', 'Time', 'Clocks, white / black']}>
        {items
          .filter((item) => showsPlay || item.kind !== 'play' || item === bad)
          .map((item) => (
            <Row key={item.position} item={item} isBad={item === bad} />
          ))}
      </Table>
      <p className="muted small">Notes are outside the signed chain, and prove nothing.</p>
    </section>
  );
}
