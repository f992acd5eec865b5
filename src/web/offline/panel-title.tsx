import type { LucideIcon } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';

/** Takes the focus, because its panel has replaced the button that had it. */
export function PanelTitle({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  return (
    <h2 ref={heading} className="panel-title" tabIndex={-1}>
      <Icon />
      {children}
    </h2>
  );
}
