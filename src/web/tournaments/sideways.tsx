import { MoveHorizontal } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useText } from '../i18n.js';
import { tournamentText } from './text.js';

/** Scrolls what is wider than the screen, and says so, because a phone shows no scroll bar. */
export function Sideways({ label, children }: { label: string; children: ReactNode }): ReactNode {
  const t = useText(tournamentText);
  const region = useRef<HTMLElement>(null);
  const [isCut, setIsCut] = useState(false);
  useEffect(() => {
    const element = region.current;
    if (!element) return undefined;
    const observer = new ResizeObserver(() => setIsCut(element.scrollWidth > element.clientWidth + 1));
    for (const observed of [element, ...element.children]) observer.observe(observed);
    return () => observer.disconnect();
  }, []);
  return (
    <>
      {isCut && (
        <p className="row muted small">
          <MoveHorizontal />
          {t('sideways')}
        </p>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be within reach of the keyboard */}
      <section ref={region} className="sideways" aria-label={label} tabIndex={0}>
        {children}
      </section>
    </>
  );
}
