import type { ComponentType } from 'react';

/** A page that another capability adds to the console. It reads its routes with `api.ts`, and may use `parts.tsx`. */
export interface AdminPage {
  /** Under `/admin`, such as `/deliveries`. */
  readonly path: string;
  /** Its name in the header. */
  readonly Label: ComponentType;
  readonly Page: ComponentType;
  /** What the access log calls its routes, to filter by. */
  readonly actions: readonly string[];
}
