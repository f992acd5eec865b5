import { type ReactNode, useState } from 'react';
import useSWR from 'swr';
import { Link } from 'wouter';
import { getMatch, listMatches } from '../../client/api.js';
import type { MatchSummary } from '../../protocol/index.js';
import { useText } from '../i18n.js';
import { matchPath, SERVER } from '../online/links.js';
import { type HeldSeat, heldSeats, preferSeat, saveSeat } from '../online/seats.js';
import { schemeText } from '../schemes/text.js';
import { ErrorNotice, type Tone } from '../ui/notice.js';
import { PlayerName } from '../ui/player-name.js';
import { uiText } from '../ui/text.js';
import { lobbyText } from './text.js';

const REFRESH = { refreshInterval: 5000, dedupingInterval: 0, errorRetryInterval: 2000 };
const MINE_AT_A_TIME = 5;

interface MatchRowProps {
  readonly match: MatchSummary;
  readonly status: string;
  readonly tone: Tone;
  onClick?(): void;
}

function MatchRow({ match, status, tone, onClick }: MatchRowProps): ReactNode {
  const ui = useText(uiText);
  const scheme = useText(schemeText);
  const { id, white, black, score, variant, length, dice } = match;
  return (
    <li>
      <Link href={matchPath(id)} className="match-row" onClick={onClick}>
        <span className="match-players">
          <PlayerName player={white} />
          {black && <span className="muted">{`${score.white}–${score.black}`}</span>}
          {black && <PlayerName player={black} />}
        </span>
        <span className="muted small">
          {[ui(variant), ui('points', { count: length }), scheme('named', { scheme: dice })].join(' · ')}
        </span>
        <span className="badge" data-tone={tone}>
          {status}
        </span>
      </Link>
    </li>
  );
}

export function ListedMatches({ state }: { state: 'waiting' | 'playing' }): ReactNode {
  const t = useText(lobbyText);
  const { data: matches, error } = useSWR(['matches', state], () => listMatches(SERVER, state), REFRESH);
  if (state === 'playing' && !matches?.length) return null;
  return (
    <section className="stack tight">
      <h2>{t(state === 'waiting' ? 'openMatches' : 'runningMatches')}</h2>
      {state === 'waiting' && <ErrorNotice error={error} />}
      {matches?.length === 0 && <p className="empty-list">{t('noOpenMatches')}</p>}
      <ul className="match-list">
        {matches?.map((match) => (
          <MatchRow
            key={match.id}
            match={match}
            status={t(state === 'waiting' ? 'join' : 'watch')}
            tone={state === 'waiting' ? 'good' : 'info'}
          />
        ))}
      </ul>
    </section>
  );
}

async function withSummary(held: HeldSeat): Promise<HeldSeat> {
  if (held.summary) return held;
  // A match that the server no longer has is left out of the list, and its receipt stays.
  const summary = await getMatch(SERVER, held.id).catch(() => undefined);
  if (summary?.state === 'ended') await saveSeat({ ...held, summary });
  return { ...held, summary };
}

async function loadMine(count: number): Promise<{ shown: HeldSeat[]; hasMore: boolean }> {
  const seats = await heldSeats();
  return { shown: await Promise.all(seats.slice(0, count).map(withSummary)), hasMore: seats.length > count };
}

function MyMatch({ held, match }: { held: HeldSeat; match: MatchSummary }): ReactNode {
  const t = useText(lobbyText);
  const result = match.winner === null ? 'noResult' : match.winner === held.seat ? 'won' : 'lost';
  const isOver = match.state === 'ended';
  return (
    <MatchRow
      match={match}
      status={t(isOver ? result : 'resume')}
      tone={isOver ? 'info' : 'warn'}
      onClick={() => preferSeat(held)}
    />
  );
}

export function MyMatches(): ReactNode {
  const t = useText(lobbyText);
  const [count, setCount] = useState(MINE_AT_A_TIME);
  const { data } = useSWR(['mine', count], () => loadMine(count), {
    dedupingInterval: 0,
    keepPreviousData: true,
  });
  if (!data?.hasMore && !data?.shown.some(({ summary }) => summary)) return null;
  return (
    <section className="stack tight">
      <h2>{t('myMatches')}</h2>
      <ul className="match-list">
        {data.shown.map(
          (held) =>
            held.summary && <MyMatch key={`${held.id} ${held.seat}`} held={held} match={held.summary} />,
        )}
      </ul>
      {data.hasMore && (
        <button
          type="button"
          className="button quiet compact"
          onClick={() => setCount(count + MINE_AT_A_TIME)}
        >
          {t('showMore')}
        </button>
      )}
    </section>
  );
}
