import type { ReactNode } from 'react';

/** A labelled fingerprint or seed. One click selects it whole. */
export function Hex({ label, value }: { label: string; value: string | null }): ReactNode {
  return (
    <p className="hex">
      <span className="label">{label}</span>
      <code>{value}</code>
    </p>
  );
}
