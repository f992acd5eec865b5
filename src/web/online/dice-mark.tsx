import { type ReactNode, Suspense } from 'react';
import { isArchived } from '../../game/dice/index.js';
import type { MatchClient } from '../../sdk/match-client.js';
import type { MatchView } from '../../sdk/view.js';
import { useText } from '../i18n.js';
import { SchemeLimits } from '../schemes/scheme-limits.js';
import { schemeText } from '../schemes/text.js';
import { Notice } from '../ui/notice.js';
import { ProofMark } from '../ui/proof-mark.js';
import { DiceStrip } from './dice-strip.js';
import { VerdictMark } from './result/lazy-honesty.js';
import { onlineText } from './text.js';

/** For each way that a running match's proof can stand: its look, and what it means for the player. */
const STANDINGS = {
  pending: { look: 'pending', meaning: 'pendingMeans' },
  sealed: { look: 'sealed', meaning: 'sealedMeans' },
  live: { look: 'sealed', meaning: 'tiedHere' },
  attention: { look: 'attention', meaning: 'attentionMeans' },
  failed: { look: 'failed', meaning: 'alarmAdvice' },
} as const;

function standingOf({
  alarm,
  archives,
  foreignActs,
  state: { dice, game, stage },
}: MatchView): keyof typeof STANDINGS {
  if (alarm) return 'failed';
  if (foreignActs.length > 0) return 'attention';
  if (isArchived(dice)) return archives.includes(game) ? 'sealed' : 'pending';
  return stage === 'play' ? 'live' : 'pending';
}

/** How the proof of the dice stands. It opens all that there is to know of them so far. */
export function DiceMark({ client, view }: { client: MatchClient; view: MatchView }): ReactNode {
  const t = useText(onlineText);
  const scheme = useText(schemeText);
  const { dice, stage, binding } = view.state;
  if (dice.scheme === 'seeded' || stage === 'waiting') return null;
  if (stage === 'ended' && !view.alarm) {
    return <Suspense>{binding && <VerdictMark client={client} />}</Suspense>;
  }
  const standing = standingOf(view);
  const { look, meaning } = STANDINGS[standing];
  const isTrouble = look === 'attention' || look === 'failed';
  return (
    <ProofMark state={look} label={t(`mark-${standing}`)} title={scheme('named', { scheme: dice.scheme })}>
      {isTrouble ? <Notice tone="warn">{t(meaning)}</Notice> : view.seat && <p>{t(meaning)}</p>}
      <SchemeLimits scheme={dice.scheme} />
      <DiceStrip client={client} view={view} />
      {isArchived(dice) && dice.archive && (
        <p className="hex">
          <span className="label">{t('fingerprint')}</span>
          <code>{dice.archive.sha256}</code>
        </p>
      )}
      <p className="muted small">
        {isArchived(dice) && `${t('afterMatch')} `}
        {/* A new tab, because leaving this page leaves the table. */}
        <a href="/dice" target="_blank" rel="noopener">
          {t('howDiceWork')}
        </a>
      </p>
    </ProofMark>
  );
}
