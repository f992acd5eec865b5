import type { ReactNode } from 'react';
import { useTitle } from './title.js';

/** Opens a page, and names the browser's tab after it. */
export function PageHeading({ title, lead }: { title: string; lead: string }): ReactNode {
  useTitle(title);
  return (
    <div className="stack tight">
      <h1>{title}</h1>
      <p className="lead">{lead}</p>
    </div>
  );
}
