import { type ReactNode, useState } from 'react';
import type { TimelineItem } from '../../api/audit.js';
import { useText } from '../i18n.js';
import { Toggle } from '../ui/fields.js';
import { formatClock } from '../ui/format-clock.js';
import { ListTable } from './parts.js';
import { matchText } from './text/match-text.js';
import { useWords } from './words.js';

function Row({
  item: { seq, at, phrases, signed, clocks },
  isBad,
}: {
  item: TimelineItem;
  isBad: boolean;
}): ReactNode {
  const t = useText(matchText);
  const words = useWords();
  return (
    <tr data-tone={isBad ? 'bad' : undefined}>
      <td>{seq ?? <span className="muted">{t('note')}</span>}</td>
      <td className="prose">
        {isBad && <span className="badge">{t('firstBad')}</span>} {words.phrases(phrases)}{' '}
        {signed && (
          <span className="badge" data-tone="info">
            {t('signed')}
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
  const t = useText(matchText);
  const [showsPlay, setShowsPlay] = useState(false);
  // When the bad event is one that was deleted, the mark goes on the next.
  const bad = badSeq === null ? undefined : items.find(({ seq }) => seq !== null && seq >= badSeq);
  return (
    <section className="card stack">
      <div className="row spread">
        <h2>{t('timeline')}</h2>
        <Toggle label={t('everyMove')} checked={showsPlay} onChange={setShowsPlay} />
      </div>
      <ListTable label={t('eventsAndNotes')} headings={[t('event'), t('happened'), t('time'), t('clocks')]}>
        {items
          .filter((item) => showsPlay || item.kind !== 'play' || item === bad)
          .map((item) => (
            <Row key={item.position} item={item} isBad={item === bad} />
          ))}
      </ListTable>
      <p className="muted small">{t('notesProveNothing')}</p>
    </section>
  );
}
