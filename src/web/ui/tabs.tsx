import './tabs.css';
import type { ReactNode } from 'react';

/** A row of `NavLink`s to the pages that share one item of the menu. */
export function Tabs({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <nav className="page-tabs" aria-label={label}>
      {children}
    </nav>
  );
}
