import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { IS_FRAMED } from '../framing.js';
import { useText } from '../i18n.js';
import { NavLink } from '../ui/shell.js';
import { Tabs } from '../ui/tabs.js';
import { tabsText } from './tabs-text.js';

/** Opens each of the pages under the menu's Review. A host's frame has no menu, and only leads back to its match. */
export function ReviewTabs(): ReactNode {
  const t = useText(tabsText);
  if (IS_FRAMED) {
    return (
      <p>
        <button type="button" className="button compact" onClick={() => history.back()}>
          <ArrowLeft />
          {t('back')}
        </button>
      </p>
    );
  }
  return (
    <Tabs label={t('label')}>
      <NavLink href="/review">{t('review')}</NavLink>
      <NavLink href="/analysis">{t('analysis')}</NavLink>
      <NavLink href="/progress">{t('progress')}</NavLink>
    </Tabs>
  );
}
