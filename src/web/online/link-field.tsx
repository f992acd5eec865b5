import type { ReactNode } from 'react';
import { CopyButton } from '../ui/copy-button.js';

export function LinkField({ label, link }: { label: string; link: string }): ReactNode {
  return (
    <div className="stack tight">
      <input
        className="input"
        readOnly
        aria-label={label}
        value={link}
        onFocus={({ target }) => target.select()}
      />
      <CopyButton text={link} className="button primary" />
    </div>
  );
}
