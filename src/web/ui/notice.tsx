import { CircleCheck, Info, LoaderCircle, OctagonAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLanguage, useText } from '../i18n.js';
import { describeError } from './error-text.js';
import { uiText } from './text.js';

const ICONS = { info: Info, good: CircleCheck, warn: TriangleAlert, bad: OctagonAlert } as const;
export type Tone = keyof typeof ICONS;

export function Notice({ tone = 'info', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={tone === 'bad' ? 'alert' : undefined}>
      <Icon />
      <div>{children}</div>
    </div>
  );
}

/** Shows nothing while there is no error. */
export function ErrorNotice({ error }: { error: unknown }): ReactNode {
  const language = useLanguage();
  return error ? <Notice tone="bad">{describeError(error, language)}</Notice> : null;
}

export function Loading({ children }: { children?: ReactNode }): ReactNode {
  const t = useText(uiText);
  return (
    <p className="loading" role="status">
      <LoaderCircle className="spinner" />
      {children ?? t('loading')}
    </p>
  );
}
