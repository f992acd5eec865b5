import { type ReactNode, useState } from 'react';
import useSWR from 'swr';
import { useLocation } from 'wouter';
import type { Ticket } from '../../../protocol/index.js';
import { useText } from '../../../web/i18n.js';
import { lobbyText } from '../../../web/lobby/text.js';
import { matchPath } from '../../../web/online/links.js';
import { heldSeats, takeSeat } from '../../../web/online/seats.js';
import { Dialog } from '../../../web/ui/dialog.js';
import { Form } from '../../../web/ui/form.js';
import { getJson } from '../../../web/ui/get-json.js';
import { Notice } from '../../../web/ui/notice.js';
import type { Played } from '../protocol.js';
import { PlayedRow } from './played-row.js';
import { memberText } from './text.js';

const AT_A_TIME = 5;
type Match = Played['matches'][number];

async function matchesElsewhere(count: number): Promise<Match[]> {
  const held = new Set((await heldSeats()).map(({ id }) => id));
  const found: Match[] = [];
  for (let query: string | null = ''; query !== null && found.length <= count; ) {
    const { matches, next }: Played = await getJson(`/me/matches${query}`);
    found.push(...matches.filter(({ id }) => !held.has(id)));
    query = next === null ? null : `?before=${next}`;
  }
  return found;
}

export default function OtherDevices(): ReactNode {
  const [t, lobby] = [useText(memberText), useText(lobbyText)];
  const [, navigate] = useLocation();
  const [count, setCount] = useState(AT_A_TIME);
  const [chosen, setChosen] = useState<Match>();
  const { data: matches = [] } = useSWR(['elsewhere', count], () => matchesElsewhere(count), {
    keepPreviousData: true,
  });
  if (matches.length === 0) return null;
  const takeOver = async ({ id }: Match): Promise<void> => {
    await takeSeat(await getJson<Ticket>(`/me/matches/${id}/seat`));
    navigate(matchPath(id));
  };
  return (
    <section className="stack tight">
      <h2>{t('elsewhere')}</h2>
      <ul className="match-list">
        {matches.slice(0, count).map((match) => (
          <PlayedRow key={`${match.id} ${match.seat}`} match={match}>
            {match.state !== 'ended' && (
              <button type="button" className="button compact" onClick={() => setChosen(match)}>
                {t('takeOver')}
              </button>
            )}
          </PlayedRow>
        ))}
      </ul>
      <p className="muted small">{t('elsewhereHint')}</p>
      {matches.length > count && (
        <button type="button" className="button quiet compact" onClick={() => setCount(count + AT_A_TIME)}>
          {lobby('showMore')}
        </button>
      )}
      {chosen && (
        <Dialog title={t('takeOver')} onClose={() => setChosen(undefined)}>
          <Form action={t('continue')} onSubmit={() => takeOver(chosen)}>
            <p>{t('takeOverMeans')}</p>
            {chosen.dice === 'live' && <Notice tone="warn">{t('takeOverLive')}</Notice>}
          </Form>
        </Dialog>
      )}
    </section>
  );
}
