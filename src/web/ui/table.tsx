import type { ReactNode } from 'react';

interface TableProps {
  /** An empty one leaves its corner blank. */
  readonly headings: readonly ReactNode[];
  /** The column of names, which takes the width that the figures leave. Its cells have the class `who`. */
  readonly nameColumn?: number;
  readonly className?: string;
  readonly children: ReactNode;
}

export function Table({ headings, nameColumn, className, children }: TableProps): ReactNode {
  return (
    <table className={className}>
      <thead>
        <tr>
          {[...headings.entries()].map(([index, heading]) =>
            heading ? (
              <th key={index} scope="col" className={index === nameColumn ? 'who' : undefined}>
                {heading}
              </th>
            ) : (
              <td key={index} />
            ),
          )}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}
