import { type ReactNode, Suspense } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { ErrorNotice } from './notice.js';

/** A part that is slow to load, or broken, leaves the page around it working. */
export function OptionalPart({ children }: { children: ReactNode }): ReactNode {
  return (
    <ErrorBoundary FallbackComponent={ErrorNotice}>
      <Suspense>{children}</Suspense>
    </ErrorBoundary>
  );
}
