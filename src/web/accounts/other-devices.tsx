import { type ReactNode, useState } from 'react';
import useSWR from 'swr';
import { useLocation } from 'wouter';
import type { Played } from '../../api/accounts.js';
import type { Ticket } from '../../game/protocol/index.js';
import { useText } from '../i18n.js';
import { lobbyText } from '../lobby/text.js';
import { matchPath } from '../online/links.js';
import { heldSeats, takeSeat } from '../online/seats.js';
import { Dialog } from '../ui/dialog.js';
import { Form } from '../ui/form.js';
import { getJson } from '../ui/get-json.js';
import { Notice } from '../ui/notice.js';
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
