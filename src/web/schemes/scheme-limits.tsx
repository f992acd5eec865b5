import './schemes.css';
import { Check, Smartphone, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { OnlineScheme } from '../../game/dice/index.js';
import { useText } from '../i18n.js';
import { uiText } from '../ui/text.js';
import { schemeText } from './text.js';

const HOLDS = { icon: Check, tone: 'good' } as const;
const FAILS = { icon: TriangleAlert, tone: 'warn' } as const;

const FACTS = {
  sealed: [
    { ...HOLDS, text: 'sealed-changed' },
    { ...HOLDS, text: 'nobodyCan' },
  ],
  classic: [
    { ...HOLDS, text: 'classic-changed' },
    { ...FAILS, text: 'playerCan' },
    { ...FAILS, text: 'serverCan' },
  ],
  mixed: [
    { ...HOLDS, text: 'mixed-changed' },
    { ...HOLDS, text: 'playerCannot' },
    { ...FAILS, text: 'serverCan' },
  ],
  live: [
    { ...HOLDS, text: 'live-changed' },
    { ...HOLDS, text: 'playerCannot' },
    { ...HOLDS, text: 'serverCannot' },
    { ...FAILS, icon: Smartphone, text: 'tied' },
  ],
} as const;

interface SchemeLimitsProps {
  readonly scheme: OnlineScheme;
  /** Shows the mechanism, which is otherwise one tap away. */
  readonly isExplained?: boolean;
}

/** What a scheme does and does not protect against. It goes wherever one is chosen or agreed to. */
export function SchemeLimits({ scheme, isExplained }: SchemeLimitsProps): ReactNode {
  const t = useText(schemeText);
  return (
    <div className="scheme-limits">
      <ul>
        {FACTS[scheme].map(({ icon: Icon, tone, text }) => (
          <li key={text} data-tone={tone}>
            <Icon />
            {t(text)}
          </li>
        ))}
      </ul>
      <details open={isExplained}>
        <summary>{t('how')}</summary>
        <p>{t(`${scheme}-how`)}</p>
      </details>
    </div>
  );
}

/** The same under the scheme's name, for a page that has no other word of the dice. */
export function NamedSchemeLimits({
  scheme,
  as: Heading = 'h2',
}: {
  scheme: OnlineScheme;
  as?: 'h2' | 'h3';
}): ReactNode {
  const ui = useText(uiText);
  return (
    <div>
      <Heading className="label">{ui('diceNamed', { scheme })}</Heading>
      <SchemeLimits scheme={scheme} />
    </div>
  );
}
