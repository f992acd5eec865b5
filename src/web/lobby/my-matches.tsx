import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { useText } from '../i18n.js';
import { useLive, useNews } from '../news/use-live.js';
import { matchPath } from '../online/links.js';
import { useMayBeCleared } from '../online/persistent-storage.js';
import { type HeldSeat, heldSeats, type MatchOutline, preferSeat, summaryAt } from '../online/seats.js';
import { IconButton } from '../ui/icon-button.js';
import { ErrorNotice, type Tone } from '../ui/notice.js';
import { useAction } from '../ui/use-action.js';
import { MatchRow } from './match-row.js';
import { type LobbyText, lobbyText } from './text.js';

const AT_A_TIME = 5;

/** Reading a receipt takes the rules of the match, which a first visit has no use for. */
function loadReceipts(): Promise<typeof import('../online/kept-receipt.js')> {
  return import('../online/kept-receipt.js');
}

async function keptOutline(held: HeldSeat): Promise<MatchOutline | undefined> {
  const { keptReceiptOf, outlineOf } = await loadReceipts();
  const receipt = await keptReceiptOf(held);
  return receipt && outlineOf(receipt);
}

/** False if this browser never opened the match, and so has no receipt of it. */
async function saveReceiptOf(held: HeldSeat): Promise<boolean> {
  const { keptReceiptOf, saveReceipt } = await loadReceipts();
  const receipt = await keptReceiptOf(held);
  if (receipt) saveReceipt(receipt);
  return receipt !== undefined;
}

interface Mine {
  readonly held: HeldSeat;
  readonly match: MatchOutline;
  /** The server gave no word of it, so it is shown as its receipt last saw it. */
  readonly isKeptCopy: boolean;
}

async function lookUp(held: HeldSeat): Promise<Mine[]> {
  const summary = await summaryAt(held);
  const match = summary ?? (await keptOutline(held));
  return match ? [{ held, match, isKeptCopy: !summary }] : [];
}

async function loadMine(count: number): Promise<{ shown: Mine[]; hasMore: boolean }> {
  const seats = await heldSeats();
  const shown = await Promise.all(seats.slice(0, count).map(lookUp));
  return { shown: shown.flat(), hasMore: seats.length > count };
}

function statusOf(t: LobbyText, { held, match, isKeptCopy }: Mine): { status: string; tone: Tone } {
  if (match.state === 'ended') {
    const result = match.winner === null ? 'noResult' : match.winner === held.seat ? 'won' : 'lost';
    return { status: t(result), tone: result === 'won' ? 'good' : 'info' };
  }
  if (isKeptCopy) return { status: t('keptCopy'), tone: 'info' };
  if (match.state === 'waiting') return { status: t('waiting'), tone: 'info' };
  return {
    status: t(held.awaitsOpponent && 'listed' in match && match.listed ? 'opponentIsHere' : 'resume'),
    tone: 'warn',
  };
}

export function MyMatches({ hint }: { hint?: string }): ReactNode {
  const t = useText(lobbyText);
  const [count, setCount] = useState(AT_A_TIME);
  const { data, mutate } = useLive(['mine', count], () => loadMine(count), [], { keepPreviousData: true });
  const unfinished = data?.shown.filter(({ held, match }) => !held.summary && match.state !== 'ended') ?? [];
  useNews(
    unfinished.map(({ match }) => `match:${match.id}`),
    () => mutate(),
  );
  const [, navigate] = useLocation();
  const mayBeCleared = useMayBeCleared();
  const { error, run } = useAction();
  if (!data?.hasMore && !data?.shown.length) return null;
  const hasResult = ({ match }: Mine): boolean => match.state === 'ended' && match.black !== null;
  return (
    <section className="stack tight">
      <h2>{t('myMatches')}</h2>
      {hint && <p className="muted">{hint}</p>}
      <ul className="match-list">
        {data.shown.map((mine) => (
          <MatchRow
            key={`${mine.held.id} ${mine.held.seat}`}
            match={mine.match}
            {...statusOf(t, mine)}
            onClick={() => preferSeat(mine.held)}
          >
            {(hasResult(mine) || mine.isKeptCopy) && (
              <IconButton
                icon={Download}
                label={t('saveReceipt')}
                onClick={() =>
                  run(async () => (await saveReceiptOf(mine.held)) || navigate(matchPath(mine.held.id)))
                }
              />
            )}
          </MatchRow>
        ))}
      </ul>
      <ErrorNotice error={error} />
      {mayBeCleared && data.shown.some(hasResult) && <p className="muted small">{t('mayBeCleared')}</p>}
      {data.hasMore && (
        <button type="button" className="button quiet compact" onClick={() => setCount(count + AT_A_TIME)}>
          {t('showMore')}
        </button>
      )}
    </section>
  );
}
