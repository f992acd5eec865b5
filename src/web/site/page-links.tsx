import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useText } from '../i18n.js';
import { useSite } from '../ui/site.js';
import { uiText } from '../ui/text.js';

/** Beside a form they open in a new tab, so that what was typed stays. */
export function PageLinks({ inNewTab }: { inNewTab?: boolean }): ReactNode {
  const t = useText(uiText);
  const Anchor = inNewTab ? 'a' : Link;
  return useSite(({ pages }) => pages).map((name) => (
    <Anchor key={name} href={`/${name}`} target={inNewTab ? '_blank' : undefined}>
      {t(name)}
    </Anchor>
  ));
}
