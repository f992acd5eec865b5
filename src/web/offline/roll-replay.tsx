import { type ReactNode, useEffect, useRef, useState } from 'react';
import { makeThrow, sameThrow } from '../../game/dice/index.js';
import type { ReplayedRoll, Reveal } from '../../offline/index.js';
import { Die } from '../board/die.js';
import { useText } from '../i18n.js';
import { Notice } from '../ui/notice.js';
import { useReducedMotion } from '../ui/use-media.js';
import { offlineText } from './text.js';

const ROLL_MS = 55;

function agrees({ played, fromSeed }: ReplayedRoll): boolean {
  return sameThrow(played, fromSeed);
}

/** Counts up to `total`, one roll at a time. */
function useCountUp(total: number): number {
  const isStill = useReducedMotion();
  const [count, setCount] = useState(0);
  useEffect(() => {
    if (isStill || count >= total) return undefined;
    const timer = setTimeout(() => setCount(count + 1), ROLL_MS);
    return () => clearTimeout(timer);
  }, [isStill, count, total]);
  return isStill ? total : count;
}

interface FindingProps {
  readonly reveal: Reveal;
  readonly fingerprint: string;
}

export function holds({ reveal, fingerprint }: FindingProps): boolean {
  return reveal.hashOfSeed === fingerprint && reveal.rolls.every(agrees);
}

/** Whether the game was played with the rolls that were fixed before it. */
export function Finding({ reveal, fingerprint }: FindingProps): ReactNode {
  const t = useText(offlineText);
  const wrong = reveal.rolls.find((roll) => !agrees(roll));
  if (reveal.hashOfSeed !== fingerprint) return <Notice tone="bad">{t('wrongSeed')}</Notice>;
  if (!wrong) return <Notice tone="good">{t('allAgree', { count: reveal.rolls.length })}</Notice>;
  const { n, played, fromSeed } = wrong;
  return (
    <Notice tone="bad">
      {t('wrongRoll', { n, played: makeThrow(played), fromSeed: makeThrow(fromSeed) })}
    </Notice>
  );
}

/** Deals a game's rolls out of its seed again, each held against the roll that was played. */
export function RollReplay({ rolls }: Pick<Reveal, 'rolls'>): ReactNode {
  const t = useText(offlineText);
  const count = useCountUp(rolls.length);
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    if (count < rolls.length) list.current?.scrollTo({ top: list.current.scrollHeight });
  }, [count, rolls.length]);

  if (rolls.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <ol ref={list} className="replayed-rolls" aria-label={t('rolls')} tabIndex={0}>
      {rolls.slice(0, count).map((roll) => (
        <li key={roll.n} data-agrees={agrees(roll)} data-draw={roll.seat === null}>
          <span className="dice-pair">
            <Die seat={roll.seat ?? 'white'} value={roll.fromSeed[0]} />
            <Die seat={roll.seat ?? 'black'} value={roll.fromSeed[1]} />
          </span>
          {roll.seat === null ? `${roll.n} · ${t('whoStarts')}` : roll.n}
        </li>
      ))}
    </ol>
  );
}
