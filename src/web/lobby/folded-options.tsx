import { ChevronDown } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { useText } from '../i18n.js';
import { Loading } from '../ui/notice.js';
import { uiText } from '../ui/text.js';
import { clockOf, cubeOf, useMatchOptions } from './match-options.js';
import { lobbyText } from './text.js';

const OptionsForm = lazy(() => import('./options-form.js'));

/** The terms of the next match in one line, which unfolds to change them. */
export function FoldedOptions(): ReactNode {
  const t = useText(lobbyText);
  const ui = useText(uiText);
  const options = useMatchOptions();
  const [isOpen, setIsOpen] = useState(false);
  const [{ length }, clock] = [options, clockOf(options)];
  const terms = [
    ui('points', { count: length }),
    ui(cubeOf(options) ? 'withCube' : 'withoutCube'),
    ...(clock === 'standard' ? [] : [t('clockNamed', { clock })]),
    ...(options.listed
      ? [t('inLobby')]
      : options.wantsClassic
        ? [ui('diceNamed', { scheme: 'classic' })]
        : []),
  ];
  return (
    <details className="options" onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
      <summary>
        <strong>{t('options')}</strong> <span>{terms.join(' · ')}</span>
        <ChevronDown />
      </summary>
      <Suspense fallback={<Loading />}>{isOpen && <OptionsForm />}</Suspense>
    </details>
  );
}
